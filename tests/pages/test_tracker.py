"""The fight tracker. The dice are typed, and every expected figure is derived from the rules."""

import pytest

from .headless import open_page
from .samples import MARKUP_ROSTER


def find_card(page, name):
    cards = page.find_all(".rm-sides .rm-fighter")
    return cards.pick_match([card.find_all("b").get_text() for card in cards.list_matches()].index(name))


def open_adjustments(page, name):
    find_card(page, name).find_all(".rm-card-face").click_element()


def play_move(page, dice, expected_text, button="Roll"):
    turn = page.find_all(".rm-turn")
    if dice:
        turn.find_by_label("Your dice").set_value(dice)
    turn.press_button(button, exact=True)
    assert expected_text in turn.get_text()


def start_encounter(page, foes):
    page.press_button("Next encounter")
    page.select_option("foes", foes)
    page.press_button("Meet them", exact=True)


def test_fight_persists_through_reload_undo_and_saved_file():
    page = open_page("/fight")
    tracker, dice_box = page.find_all(".rm-tracker"), page.find_by_label("Your dice")
    orc = tracker.find_all(".rm-fighter").pick_match(-1)
    dice_box.set_value("30")
    page.press_button("Roll")
    assert "Now roll 2d10 for damage" in tracker.get_text()
    dice_box.set_value("30 10 9")
    page.press_button("Roll")
    assert "49 / 60" in orc.get_text()
    assert "stun 1, bleeding 1, penalty −5" in orc.get_text()
    page.press_button("Targets, parries")
    page.enter_text("taken", 20)
    assert "40 / 60" in orc.get_text()
    page.reload_page(shared=True)
    assert "40 / 60" in orc.get_text()
    page.press_button("New fight")
    saved_fight = page.download_file("Save this fight")
    page.press_button("Undo")
    assert "49 / 60" in orc.get_text()
    page.upload_file("Load a fight", b"{}")
    assert "not a saved fight" in tracker.get_text()
    page.import_roster(MARKUP_ROSTER)
    assert "Ugluk" in page.find_all(".rm-input-fighters").get_text()
    page.press_button("Start a new fight")
    assert "<b>Ugluk</b> attacks =1+1" in tracker.get_text()
    page.upload_file("Load a fight", saved_fight)
    assert "40 / 60" in orc.get_text()
    page.press_button("The log")
    assert "Hedda attacks Orc and hits for 11 damage" in page.find_all(".rm-log").get_text()


@pytest.mark.parametrize("restore_button", ["Undo", "Reopen"])
def test_previous_fight_is_restorable_after_new_fight(restore_button):
    page = open_page("/fight")
    orc = page.find_all(".rm-fighter").pick_match(-1)
    page.find_by_label("Your dice").set_value("30 10 9")
    page.press_button("Roll")
    page.press_button("New fight")
    page.press_button("Start a new fight")
    assert "60 / 60" in orc.get_text()
    page.reload_page(shared=True)
    page.press_button("New fight")
    assert "1. Hedda against Orc, round 1" in page.find_all(".rm-earlier").get_text()
    page.press_button(restore_button)
    assert "49 / 60" in orc.get_text()
    assert page.find_all(".rm-earlier li").count_matches() == 0


def test_second_tab_advances_to_next_turn():
    first_tab = open_page("/fight")
    second_tab = first_tab.open_second_tab()
    assert "Hedda attacks Orc" in second_tab.find_all(".rm-turn").get_text()
    play_move(first_tab, "10 1", "Orc attacks Hedda")
    assert "Orc attacks Hedda" in second_tab.find_all(".rm-turn").get_text()


def test_rules_set_before_first_roll_persist_after_reload():
    page = open_page("/fight")
    page.press_button("House rules")
    page.select_option("initiative_rule", "Segments: lowest first")
    assert "roll initiative" in page.find_all(".rm-turn").get_text()
    assert "segments" in page.query
    page.reload_page(shared=True)
    assert "roll initiative" in page.find_all(".rm-turn").get_text()


def test_rule_preset_applies_to_tracker():
    page = open_page("/fight")
    page.press_button("House rules")
    page.press_button("Zerker")
    assert "roll initiative" in page.find_all(".rm-tracker").get_text()


def test_wounds_carry_through_three_encounters():
    page = open_page("/fight")
    turn, adjustments = page.find_all(".rm-turn"), page.find_all(".rm-adjusting")
    page.press_button("New fight")
    page.press_button("Who plays")
    for player in ("Talan, long bow", "Ysolde, fire bolt"):
        page.press_button(player, exact=True)
    page.press_button("Start a new fight", exact=True)
    page.press_button("New fight")

    # The orc's parry of 40 applies to Hedda's sword, and not to Talan's arrow.
    open_adjustments(page, "Orc")
    adjustments.enter_text("parry", 40)
    assert "their parry 40" in turn.get_text()
    page.press_button("Targets, parries")
    assert "faces Hedda, parries 40" in find_card(page, "Orc").get_text()
    assert "Odds from here" in page.get_text()
    play_move(page, "10", "Talan shoots at Orc")
    assert "OB 75 − DB 25 + 50" in turn.get_text()
    play_move(page, "25 10 9", "Orc has 49 hits left")  # 125 is two dice, less AT 8
    turn.press_button("Hold still", exact=True)
    play_move(page, "", "Orc attacks Hedda", "Do it")
    play_move(page, "90 10 10", "Hedda has 69 hits left")  # 65 - 40 + 90 - 30 + 50 is two dice, less AT 14
    open_adjustments(page, "Orc")
    page.press_button("This fighter leaves the fight", exact=True)
    page.press_button("Targets, parries")
    assert "Party wins" in turn.get_text()

    start_encounter(page, "Bandit × 4")
    assert "69 / 75" in find_card(page, "Hedda").get_text()
    turn.press_button("Heal", exact=True)
    turn.find_by_label("Stop the bleeding").set_value(True)
    play_move(page, "", "damage is healed and the bleeding stops", "Heal them")
    assert "75 / 75" in find_card(page, "Hedda").get_text()
    turn.press_button("Hand axe +50", exact=True)
    assert "Talan attacks Bandit 2" in turn.get_text()
    play_move(page, "01", "Ysolde shoots at Bandit 3")
    turn.press_button("Spell", exact=True)
    find_card(page, "Bandit 4").press_button("Target", exact=True)
    turn.enter_text("holds", 2)
    play_move(page, "30 90", "Bandit 3 fails to resist, and is held for 2 rounds. Bandit 4 resists.")
    page.press_button("Reinforcements")
    page.select_option("like", "Wolf")
    page.press_button("They join", exact=True)
    assert "Wolf joins, and acts from round 2" in turn.get_text()
    turn.press_button("Leave", exact=True)
    play_move(page, "", "Bandit 1 leaves the fight", "Do it")
    play_move(page, "80 10 10 10", "Talan has 31 hits left")  # 155 is three dice, less AT 6

    start_encounter(page, "Cave troll")
    page.reload_page(shared=True)
    assert "31 / 55" in find_card(page, "Talan").get_text()
    assert "stun 2, bleeding 2, penalty −10" in find_card(page, "Talan").get_text()
    open_adjustments(page, "Talan")
    for hits_left in (26, 21):
        adjustments.enter_text("taken", "+5")
        assert f"{hits_left} / 55" in find_card(page, "Talan").get_text()
    page.press_button("Targets, parries")
    turn.press_button("Maneuver", exact=True)
    play_move(page, "80", "A total of 105 against 101: the maneuver succeeds")
    turn.press_button("Undo", exact=True)
    assert "Hedda attacks Cave troll" in turn.get_text()

    page.follow_link("wounds and all")
    assert "34" in page.find_all(".rm-input-fighters table").get_text()
    assert "Party loses someone" in page.find_all(".rm-headline").get_text()


def test_next_encounter_uses_selected_party_foes_and_rules():
    page = open_page("/fight?rules.attack_bonus=20")
    turn, header = page.find_all(".rm-turn"), b"name,side,hits,at,db,ob\n"
    page.press_button("New fight")
    page.import_roster(header + b"Orc,Monsters,50,8,20,50\nWolf,PCs,40,3,20,70")
    page.press_button("Start a new fight", exact=True)
    play_move(page, "10", "Wolf attacks Orc")
    page.import_roster(header + b"Troll,Monsters,155,3,30,60\nAnn,Heroes,60,13,20,70", "Den.csv")
    with page.run_action() as line:
        line.hear({"type": "reset_rules"})  # what the Reset button of the house rules notice sends
    page.press_button("Next encounter")
    page.find_all(".rm-fold").filter_by_text("Who goes on").select_option("party", "PCs: Wolf")
    page.select_option("foes", "Den: Troll")
    page.select_option("rules", "The page's, which are different")
    page.press_button("Meet them", exact=True)
    assert "Wolf attacks Troll" in turn.get_text()
    assert "+ 50" in turn.get_text()
