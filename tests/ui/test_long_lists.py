"""What is too long to show is folded, or says that there is more."""

import pytest

import rmwidgets as rm
from rmwidgets.kit.pictures import Throw


def roster_control():
    return rm.battle.widget(trials=1).form.controls["fighters"]


def test_ignored_columns_do_not_push_out_the_notes_on_fighters():
    skills = [f"Lore {letter}" for letter in "abcdefghijklmnop"]
    rows = [["name", "side", "hits", "at", "db", "ob", *skills]]
    rows += [[name, name, "30", "1", "0", "40", *"7" * len(skills)] for name in ("Ann", "Orc", "Orc")]
    control = roster_control()
    control._read("Skills", "\n".join(map(",".join, rows)))
    assert "“Lore p”" in control._review._notes.value and "Defaults used" in control._review._notes.value
    control._take("Skills", control._review._draft.roster(), adding=False)
    assert "Numbered 2 fighters called “Orc”" in control._notes.value


def test_a_header_that_cannot_be_read_has_menus_however_many_come_before_it():
    headers = [f"name,side,hits,at,db,ob,Lore {letter}" for letter in "abcdefghijk"]
    headers.append("name,side,Vigor,at,db,ob")
    control = roster_control()
    control._read("Many", "".join(f"{each}\nOrc {n},Foes,30,1,0,40\n" for n, each in enumerate(headers)))
    first, *_, note = control._review._column_menus()
    assert "Vigor" in [each.children[0].description for each in first.children]
    assert "10 of the file&#x27;s 12 headers" in note.value


def test_a_message_counts_the_names_that_it_leaves_out():
    foes = [rm.Fighter(f"Foe {letter}", "Foes") for letter in "abcdefghijklmno"]
    with pytest.raises(rm.InputError, match="Foe l and 3 more"):
        rm.how_many(fighters=[rm.Fighter("Ann"), *foes], foe="Troll")


def test_every_round_of_a_slow_reload_has_its_die():
    # Ten totals of 10 add nothing, and then 61, 42 and 88 add 40%, 20% and 70%.
    result = rm.reloading_roll(bonus=0, dice="10 " * 10 + "61 42 88")
    [throw] = [view for view in result.views if isinstance(view, Throw)]
    assert result.figures["rounds"] == len(throw.groups) == 13
