"""Fights with typed dice are worked by hand. With these fighters, an attack's total is its roll + 100."""

import pytest

import rmwidgets as rm
from rmwidgets.analysis.battle import B_WINS, simulate
from rmwidgets.terms.work import finish
from rmwidgets.tracking.outlook import facing, from_here
from rmwidgets.tracking.saved import fight_text

ANN = rm.Fighter("Ann", "Party", hits=40, at=1, db=0, ob=50)
BOB = ANN.but(name="Bob", side="Foes")
GRAZE, HEAVY = "10 1", "21 10 6"  # no damage; 15 damage, a round of stun, 1 bleeding and -5


def fought(*dice, fighters=(ANN, BOB), targeting="spread", **rules):
    fight = rm.Fight(fighters, rm.Rulebook(**rules), targeting)
    for each in dice:
        fight.roll(each)
    return fight


def wounds(fight, who):
    return [fight.numbers(who)[name] for name in ("taken", "stun", "bleed", "penalty")]


def due(fight):
    return fight.fighters[fight.due.attacker].name, fight.due.edge


def test_simultaneous_blows_do_not_see_each_other():
    assert due(fought(HEAVY)) == ("Bob", 50)
    assert fought("41 10 10 10", "41 10 10 10", fighters=[ANN.but(hits=29), BOB.but(hits=29)]).winner is None


def test_stun_bleeding_and_penalties():
    fight = fought(HEAVY, GRAZE)
    assert wounds(fight, 1) == [15, 1, 1, -5]  # a fresh wound does not bleed yet
    assert due(fight) == ("Ann", 50 + 20 - 45 // 2)  # Bob is stunned, and parries with half
    fight.roll(GRAZE)
    assert (fight.round, wounds(fight, 1)) == (3, [16, 0, 1, -5])
    fight.roll(GRAZE)
    assert due(fight) == ("Bob", 45)


def test_with_initiative_a_stun_takes_this_rounds_action():
    fight = fought("10 60", HEAVY, initiative_rule="segments")
    assert fight.due is None and wounds(fight, 1) == [15, 0, 1, -5]
    assert due(fought("10 60", initiative_rule="zerker")) == ("Bob", 50)
    assert due(fought("30 30", HEAVY, initiative_rule="segments")) == ("Bob", 50)


def test_bleeding_can_drop_a_fighter():
    fight = fought("21 1 2", GRAZE, GRAZE, GRAZE, fighters=[ANN, BOB.but(hits=3)])
    assert (fight.winner, fight.round) == ("Party", 2)


def test_a_parry_is_divided_among_the_foes():
    fighters = [BOB, BOB.but(name="Cat"), ANN.but(parry=30)]
    assert due(fought(fighters=fighters)) == ("Bob", 35)
    assert due(fought(fighters=fighters, parry_rule="whole")) == ("Bob", 20)
    assert due(fought("1", "1", fighters=[f.but(db=100) for f in fighters])) == ("Ann", -80)


def test_a_foe_who_turns_on_you_later_meets_no_parry():
    fighters = [BOB, BOB.but(name="Cat"), BOB.but(name="Dan"), ANN.but(hits=1), ANN.but(name="Al", parry=40)]
    fight = fought("1 2 3 4 5", "10 9", fighters=fighters, targeting="weakest", initiative_rule="segments")
    assert due(fight) == ("Cat", 50)  # Al had declared on Bob


def test_a_parry_cannot_change_after_the_attack():
    with pytest.raises(rm.InputError, match="Ann has attacked"):
        fought(GRAZE).adjust(0, parry=50)


@pytest.mark.parametrize(
    ("rule", "obs"), [("one", [90]), ("segments", [61, 31]), ("zerker", [40] * 3), ("outlaw", [90, 70, 60])]
)
def test_several_attacks(rule, obs):
    fight, seen = (
        fought(fighters=[ANN.but(ob=90, ranks=29, attacks=3), BOB.but(db=500, ob=-200)], attacks_rule=rule),
        [],
    )
    while fight.round == 1:
        seen += [fight.due.ob] * (due(fight)[0] == "Ann")
        fight.roll("10")
    assert seen == obs


def test_jarrvids_pool_in_a_fight():
    jarrvid = ANN.but(ob=79, ranks=29, db=75, parry=25)
    fight = fought(fighters=[BOB.but(ranks=30), jarrvid], attacks_rule="segments")
    assert fight.due.db + fight.due.guard == 89


def test_a_fumble_loses_the_rest_of_the_round():
    fight = fought(
        "6 51", GRAZE, fighters=[ANN.but(attacks=2), BOB], attacks_rule="zerker", fumble_rule="zerker"
    )
    assert fight.round == 2 and fight.events[1].says.endswith("It is a fumble.")


def test_fate_rerolls_only_a_dropping_blow():
    fighters = [ANN, BOB.but(hits=15, fate_points=1)]
    assert wounds(fought(f"{HEAVY} 10 4", fighters=fighters, fate_rule="segments"), 1) == [3, 0, 0, 0]
    assert fought("10 4", fighters=fighters, fate_rule="segments").numbers(1)["fate_points"] == 1
    assert fought(f"{HEAVY} {HEAVY}", GRAZE, fighters=fighters, fate_rule="segments").winner == "Party"
    assert fought(HEAVY, GRAZE, fighters=fighters).winner == "Party"


def test_outlaws_ignore_stun_by_level():
    fight = fought(HEAVY, GRAZE, stun_rule="outlaw")
    assert wounds(fight, 1)[1] == 0
    fight.roll(HEAVY)
    assert wounds(fight, 1)[1] == 1


def test_targets():
    fighters = [ANN, ANN.but(name="Al"), BOB, BOB.but(name="Cat", hits=5)]
    assert [each.aim for each in fought(fighters=fighters).state.everyone[:2]] == [2, 3]
    fight = fought("10 20 30 40", "10 9", fighters=fighters, targeting="weakest", initiative_rule="segments")
    assert (fight.hits_left(3), fight.due.target) == (-3, 2)


def test_the_gm_can_adjust_and_undo():
    fight = fought(HEAVY, fighters=[ANN, BOB, BOB.but(name="Cat")])
    fight.adjust(1, parry=20, ob=70)
    assert due(fight) == ("Bob", 50)
    fight.adjust(1, stun=3)
    assert due(fight)[0] == "Cat"
    assert due(fight.undone())[0] == "Bob" and fight.undone().undone().numbers(1)["ob"] == 50
    for bad in ({"parry": 71}, {"target": 2}, {"at": 21}, {"luck": 1}):
        with pytest.raises(rm.InputError):
            fight.adjust(1, **bad)
    assert fight.moves == 3


@pytest.mark.parametrize("dice", ["21", "21 10", "21 10 11", "21 10 6 6"])
def test_dice_that_do_not_fit_change_nothing(dice):
    fight = fought()
    with pytest.raises(rm.InputError):
        fight.roll(dice)
    fight.roll(HEAVY)
    assert fight_text(fight) == fight_text(fought(HEAVY)) and wounds(fight, 1) == [15, 1, 1, -5]


def test_missiles_meet_no_parry_and_take_no_share():
    fight = fought(fighters=[BOB.but(missile=True), BOB.but(name="Cat"), ANN.but(parry=30)])
    assert due(fight) == ("Bob", 50)
    fight.roll(GRAZE)
    assert due(fight) == ("Cat", 20)


def test_an_archer_does_not_parry_even_when_stunned():
    assert due(fought(fighters=[ANN, BOB.but(missile=True, parry=30, stun=1)])) == ("Ann", 70)


CROWD = [ANN, ANN.but(name="Al"), BOB.but(parry=40), BOB.but(name="Cat")]


def test_targets_change_freely_until_the_first_roll():
    fight = fought(fighters=CROWD)
    fight.adjust(1, target=2)
    assert due(fight) == ("Ann", 30)
    assert facing(fight)[2] == "faces Ann, parries 20 against each of 2"


def test_a_late_target_meets_none_of_the_parry():
    fight = fought("10", fighters=CROWD)
    fight.adjust(1, target=2)
    assert due(fight) == ("Al", 50)


def test_correcting_damage_retargets_nobody():
    fight = fought("10", fighters=[*CROWD[:3], BOB.but(name="Cat", hits=45)], targeting="weakest")
    fight.adjust(3, taken=30)
    assert (fight.due.target, due(fight)) == (2, ("Al", 30))


def test_a_used_parry_cannot_be_taken_back():
    fight = fought("10", fighters=[ANN, BOB.but(parry=40, other_attacks=[("Sling", 50, "small", True)])])
    for change in ({"parry": 0}, {"attack": 1}):
        with pytest.raises(rm.InputError, match="Bob has parried"):
            fight.adjust(1, **change)


def test_an_order_against_a_dropped_foe_is_refused():
    with pytest.raises(rm.InputError, match="Cat has dropped"):
        fought(fighters=[ANN, BOB, BOB.but(name="Cat", taken=40)]).adjust(0, target=2)


@pytest.mark.parametrize(("dice", "rules"), [((), {}), (("10 60",), {"initiative_rule": "segments"})])
def test_clearing_a_stun_before_the_first_blow_gives_the_turn_back(dice, rules):
    fight = fought(*dice, fighters=[ANN.but(stun=1), BOB], **rules)
    assert due(fight)[0] == "Bob"
    fight.adjust(0, stun=0)
    assert due(fight) == ("Ann", 50)


def test_a_signed_number_adds_or_takes_off():
    fight, seen = fought(), []
    for typed in (12, "+5", "-4", "5", "−9"):
        fight.adjust(0, taken=typed)
        seen.append(fight.numbers(0)["taken"])
    assert seen == [12, 17, 13, 5, 0]


def test_any_number_can_be_added_to():
    fight = fought()
    for typed in ({"penalty": "-10"}, {"penalty": "-5", "ob": "+10", "hits": "+5", "db": "−5"}):
        fight.adjust(0, **typed)
    assert [fight.numbers(0)[name] for name in ("penalty", "ob", "hits", "db")] == [-15, 60, 45, -5]
    seen = []
    for typed in ("−5", "now −5", "Now -30"):
        fight.adjust(0, penalty=typed)
        seen.append(fight.numbers(0)["penalty"])
    assert seen == [-20, -5, -30]
    with pytest.raises(rm.InputError, match="1 to 20"):
        fight.adjust(0, at="+20")


def test_another_attack_is_taken_up():
    fight = fought(fighters=[ANN.but(other_attacks=[("Bow", 70, "huge", True)]), BOB.but(parry=20)])
    fight.adjust(0, attack=1)
    fight.roll("10 17 19")  # 130 is two d20s
    assert fight.hits_left(1) == 5


def test_a_maneuver_takes_the_turn_and_the_penalty():
    fight = fought(fighters=[ANN.but(penalty=-10), BOB])
    fight.maneuver("70", bonus=40, what="the wall")
    assert (
        "A total of 100 against 101: the maneuver fails" in fight.events[-1].says and due(fight)[0] == "Bob"
    )


def test_one_who_does_something_else_first_takes_no_share_of_a_parry():
    fight = fought(fighters=CROWD[:3])
    fight.hold_still()
    assert due(fight) == ("Al", 10)


def test_a_spell_holds_those_who_fail():
    fight = fought(
        fighters=[ANN.but(level=9), BOB.but(level=6, resist=15, parry=30), BOB.but(name="Cat", level=9)]
    )
    fight.cast("30 50", [1, 2], "Sleep", modifier=10, holds=2)  # 55 against 59, and 60 against 50
    assert [fight.numbers(who)["held"] for who in (1, 2)] == [2, 0] and due(fight)[
        0
    ] == "Bob"  # they act together
    fight.roll("10")
    fight.roll(GRAZE)
    assert due(fight) == ("Ann", 50)  # no parry
    for dice in (*[GRAZE] * 4, "10"):  # the last meets Bob's parry again
        fight.roll(dice)
    assert (fight.round, due(fight)[0]) == (4, "Bob")


@pytest.mark.parametrize("wound", [{"stun": 1}, {"held": 1}])
@pytest.mark.parametrize(
    ("order", "initiative_dice", "next_attack_round"),
    [
        ("Ann Bob", "", 3),  # simultaneous: round 1 is lost to the wound, and round 2 to the spell
        ("Bob Ann", "", 3),
        ("Ann Bob", "10 90", 3),  # Bob loses round 1 before the spell
        ("Ann Bob", "90 10", 2),  # the spell lands first, so round 1 counts for both
    ],
)
def test_hold_passes_only_for_action_lost_after_spell(wound, order, initiative_dice, next_attack_round):
    fighters = [{"Ann": ANN, "Bob": BOB.but(**wound)}[name] for name in order.split()]
    fight = fought(fighters=fighters, initiative_rule="zerker" if initiative_dice else "simultaneous")
    if initiative_dice:
        fight.roll(initiative_dice)
    fight.cast("10", [order.split().index("Bob")], holds=1)
    while not fight.due or due(fight)[0] == "Ann":
        fight.hold_still() if fight.due else fight.roll(initiative_dice)
    assert fight.round == next_attack_round


def test_hold_entered_after_lost_action_lasts_into_next_round():
    fight = fought(GRAZE, fighters=[BOB.but(stun=1), ANN, ANN.but(name="Al")])
    fight.adjust(0, held=1)
    fight.hold_still()
    assert (fight.round, due(fight)[0], fight.numbers(0)["held"]) == (2, "Ann", 1)


def test_healing_lifts_each_wound_on_its_own():
    fight = fought(fighters=[ANN, ANN.but(name="Al", taken=8, bleed=2, penalty=-5), BOB])
    fight.heal(1, damage=20, bleed=True)
    assert wounds(fight, 1) == [0, 0, 0, -5] and due(fight) == ("Al", 45)


@pytest.mark.parametrize(("dice", "rules"), [((), {}), (("90 50 10",), {"initiative_rule": "zerker"})])
@pytest.mark.parametrize("wound", [{"stun": 2}, {"taken": 40}])
def test_healing_brings_back_no_turn_that_has_passed(dice, rules, wound):
    if "taken" in wound:  # one who is down rolls no initiative
        dice = [each.removeprefix("90 ") for each in dice]
    fight = fought(*dice, fighters=[ANN.but(**wound), ANN.but(name="Al"), BOB], **rules)
    assert due(fight)[0] == "Al"
    fight.heal(0, damage=10, stun=True)
    assert (fight.round, due(fight)[0]) == (1, "Bob")


@pytest.mark.parametrize(("rolled", "taken"), [(0, 2), (1, 0)])
def test_bleeding_entered_in_mid_round_starts_in_the_next(rolled, taken):
    fight = fought(*[GRAZE] * rolled)
    fight.adjust(0, bleed=2)
    while fight.round == 1:
        fight.roll(GRAZE)
    assert wounds(fight, 0)[0] == taken
    fight.roll(GRAZE), fight.roll(GRAZE)
    assert wounds(fight, 0)[0] == taken + 2


def test_either_side_can_go_on_and_no_foe_shares_a_name():
    following = fought(HEAVY).next_encounter([BOB], party="Foes")
    assert [(each.name, each.side, each.taken) for each in following.fighters] == [
        ("Bob", "Foes", 15),
        ("Bob 2", "Party", 0),
    ]


def test_a_note_runs_out():
    fight = fought()
    fight.adjust(0, note="Blessed", note_rounds=2)
    notes = []
    for _ in range(4):
        fight.roll(GRAZE)
        notes.append(fight.numbers(0)["note"])
    assert notes == ["Blessed"] * 3 + [""]


def test_one_who_joins_acts_from_the_next_round():
    fight, order = fought(GRAZE), []
    fight.join(BOB)
    for _ in range(4):
        order.append(due(fight)[0])
        fight.roll(GRAZE)
    assert order == ["Bob", "Ann", "Bob", "Bob 2"]


def test_one_who_leaves_is_no_target_and_has_not_dropped():
    fight = fought("10", fighters=CROWD)
    fight.leave(3)
    assert (fight.due.target, fight.hits_left(3)) == (2, 40)
    assert [each.name for each in fight.as_they_stand()] == ["Ann", "Al", "Bob"]


def test_a_round_in_which_nothing_happened_does_not_bleed():
    fight = fought(GRAZE, HEAVY)
    fight.leave(1)
    assert (fight.winner, fight.round, fight.hits_left(0)) == ("Party", 1, 25)


def test_the_next_encounter_keeps_the_partys_wounds():
    fight = fought(HEAVY, GRAZE, fighters=[BOB, ANN]).next_encounter([BOB.but(name="Cat")])
    assert [each.name for each in fight.fighters] == ["Ann", "Cat"] and wounds(fight, 0) == [15, 1, 1, -5]
    fight.roll(GRAZE)
    assert wounds(fight, 0) == [16, 0, 1, -5]


def test_the_next_encounter_keeps_notes_and_unused_fate_points():
    fight = fought(fighters=[ANN.but(fate_points=3), BOB])
    fight.adjust(0, note="Poisoned")
    numbers = fight.next_encounter([BOB]).begun_again(rm.Rulebook(fate_rule="segments")).numbers(0)
    assert (numbers["note"], numbers["fate_points"]) == ("Poisoned", 3)


def test_odds_from_here_know_who_has_had_their_turn():
    fight = fought(fighters=[each.but(ob=300, hits=1) for each in (ANN, BOB)])
    fight.hold_still()
    assert finish(simulate(from_here(fight)[1], fight.rules, 50, 1, 9)).share(B_WINS) == [1]


def test_odds_from_here_start_from_the_rounds_opening():
    round, encounter = from_here(fought(GRAZE, HEAVY, GRAZE, "30 10 10"))
    assert (round, [each.taken for each in encounter.rosters[0]]) == (3, [16, 0])


def test_a_fate_point_is_told():
    fight = fought(f"{HEAVY} 10 4", fighters=[ANN, BOB.but(hits=15, fate_points=1)], fate_rule="segments")
    assert "spends 1 Fate point to have it rolled again" in fight.events[-1].says
    with pytest.raises(rm.InputError, match="Bob, who spends a Fate point .* Now roll 1d100"):
        fight.undone().roll(HEAVY)


def test_a_fight_in_which_nobody_can_act_waits():
    fight = fought(fighters=[ANN.but(stun=10**6), BOB.but(stun=10**6)])
    assert fight.due is None and not fight.over and fight.round < 100
