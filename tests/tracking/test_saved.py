"""Saved fights. The version 1 fights were recorded with the release that wrote them, with what it showed."""

import json
import random
from pathlib import Path

import pytest

import rmwidgets as rm
from rmwidgets.catalog.ready_made import AMBUSH, READY
from rmwidgets.dice.sources import SeededDice
from rmwidgets.tracking import engine
from rmwidgets.tracking.outlook import facing, from_here, next_up
from rmwidgets.tracking.saved import fight_text, parse_fight

OLD = (Path(__file__).parents[1] / "files/version_1_fights.jsonl").read_text(encoding="utf-8").splitlines()
NUMBERS = ("taken", "stun", "bleed", "penalty", "fate_points", "parry", "ob", "db", "at", "hits", "target")


@pytest.mark.parametrize("line", range(len(OLD)))
def test_a_version_1_fight_opens_as_it_was_last_seen(line):
    seen = json.loads(OLD[line])
    fight = parse_fight(fight_text(parse_fight(json.dumps(seen["saved"]))))
    numbers = [[fight.numbers(who)[name] for name in NUMBERS] for who in range(len(fight.fighters))]
    assert (numbers, fight.over) == (seen["numbers"], seen["over"])
    assert (fight.due and [fight.due.attacker, fight.due.target, fight.due.edge]) == seen["due"]
    assert fight.round + (not fight.over and not fight.due) == seen["round"]


def evening(seed, moves=60):
    """A fight with every kind of move. Yields it after each."""
    chance, dice = random.Random(seed), SeededDice(seed)
    rules = rm.Rulebook(
        initiative_rule=chance.choice(["simultaneous", "segments", "zerker"]),
        attacks_rule=chance.choice(["one", "segments", "zerker", "outlaw"]),
        fate_rule="segments",
        stun_rule=chance.choice(["outlaw", rm.Rulebook().stun_rule]),
    )
    fight = rm.Fight([each.but(attacks=2, parry=10, fate_points=1) for each in AMBUSH], rules)

    def anyone():
        return chance.randrange(len(fight.fighters))

    changes = [
        {"taken": "+30"},
        {"taken": 0},
        {"stun": 0},
        {"held": 2},
        {"attack": 1},
        {"note": "é", "note_rounds": 1},
    ]
    acts = [
        *[lambda: fight.roll(dice)] * 9,
        *[lambda: fight.adjust(anyone(), **chance.choice([*changes, {"target": anyone()}]))] * 4,
        lambda: fight.maneuver(dice, 30),
        lambda: fight.cast(dice, [anyone(), anyone()], holds=1),
        lambda: fight.heal(anyone(), 20, bleed=True, stun=True),
        lambda: fight.hold_still(),
        lambda: fight.leave(anyone()),
        lambda: fight.join(READY["Wolf"]),
    ]
    for _ in range(moves):
        before = fight.state
        try:
            chance.choice(acts)()
        except rm.InputError:
            assert fight.state is before
        else:
            assert fight.undone().state is before
            yield fight


@pytest.mark.parametrize("seed", range(12))
def test_any_fight_comes_back_whole(seed):
    for fight in evening(seed):
        loaded = parse_fight(fight_text(fight))
        assert (loaded.state, loaded.due, loaded.events) == (fight.state, fight.due, fight.events)
        assert all(min(c.taken, c.stun, c.held, c.bleed - c.fresh_bleed) >= 0 for c in fight.state.everyone)
        assert next_up(fight)[0] and facing(fight) and from_here(fight)


def create_spell_fight():
    foes = [READY["Orc"].but(name=f"Orc {index}", side="Foes") for index in range(10)]
    return rm.Fight([READY["Hedda"].but(side="Party"), *foes])


def test_6500_spells_at_ten_targets_can_be_read():
    """Playing them all is slow, so one spell's log is repeated."""
    fight = create_spell_fight()
    fight.cast(SeededDice(1), range(1, 11), "Sleep", modifier=10)
    saved = json.loads(fight_text(fight))
    saved["moves"] += [saved["moves"][-1] | {"fighters": {}}] * 6499
    content = json.dumps(saved, ensure_ascii=False).encode()
    assert len(content) > 15_000_000 and rm.read_fight(content).moves == 6500


def test_move_is_rejected_before_saved_fight_exceeds_limit(monkeypatch):
    monkeypatch.setattr(rm.Fight, "max_bytes", 40_000)
    monkeypatch.setattr("rmwidgets.tracking.saved.MAX_FIGHT_BYTES", 40_000)
    fight, dice = create_spell_fight(), SeededDice(1)
    with pytest.raises(rm.InputError, match=r"limit of 0\.04 MB"):
        for _ in range(40):
            previous = fight.state, fight.due
            fight.cast(dice, range(1, 11), "眠" * 60)
    loaded = rm.read_fight(fight_text(fight).encode())
    assert (loaded.state, loaded.due) == (fight.state, fight.due) == previous


def test_a_change_to_a_rule_cannot_alter_a_saved_fight(monkeypatch):
    *_, fight = evening(1)
    monkeypatch.setattr(engine, "strike", None)
    saved = json.loads(fight_text(fight))
    saved["rules"]["attack_bonus"] = 0
    loaded = parse_fight(json.dumps(saved))
    assert (loaded.state, loaded.events) == (fight.state, fight.events)


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_fight_is_refused_or_can_be_played(seed):
    *_, fight = evening(seed, 12)
    chance = random.Random(seed)
    for _ in range(60):
        part = saved = json.loads(fight_text(fight))
        while isinstance(part, (dict, list)) and part:
            holder, key = part, chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
            key = "moves" if part is saved else key
            part = holder[key]
        holder[key] = chance.choice([None, "x", -7, 99, 10**30, 1.5, [], {}])
        try:
            loaded = parse_fight(json.dumps(saved))
            assert next_up(loaded)[0] and facing(loaded)
            loaded.roll(SeededDice(1))
        except rm.InputError as error:
            assert error.reason


def test_stored_formula_with_percent_sign_against_a_number_is_still_a_remainder():
    fight = rm.Fight(AMBUSH, rm.Rulebook(damage_formula="rolled - 50 % at"))
    stored_text = fight_text(fight).replace("50 % at", "50% at")
    assert "50% at" in stored_text and parse_fight(stored_text).rules == fight.rules


def test_party_of_a_file_without_is_party_follows_the_side_names():
    fighters = [rm.Fighter("Grub", "Orcs"), rm.Fighter("Ann", "PCs")]
    text = fight_text(rm.Fight(fighters, party="Orcs"))
    assert parse_fight(text).sides[0] == "Orcs"
    assert parse_fight(text.replace(',"is_party":false', "")).sides[0] == "PCs"
