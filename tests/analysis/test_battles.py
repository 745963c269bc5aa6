"""The simulator, against a plain loop, the exact duel and the tracker."""

import pytest

import rmwidgets as rm
from rmwidgets.catalog.ready_made import AMBUSH, READY

from .. import plain_fight
from ..simulator_recording import WOUND_FIELDS, record_battle

ANN = rm.Fighter("Ann", "Party", hits=40, at=1, db=0, ob=50)
BOB = ANN.but(name="Bob", side="Foes")
MIXED = [
    ANN.but(ob=90, parry=40, at=12, speed=20),
    ANN.but(name="Al", ob=70, missile=True, taken=10, bleed=1),
    ANN.but(name="Amy", ob=60, stun=2, penalty=-10, hits=60),
    BOB.but(ob=80, parry=30, size="large"),
    BOB.but(name="Cat", ob=65, db=20),
    BOB.but(name="Dan", hits=25, speed=90),
]
VETERAN = BOB.but(attacks=2, ranks=24, parry=10, fate_points=1, ob=110, hits=25)
VETERANS = [
    VETERAN.but(name="Ann", side="Party", hits=70, level=3, at=10),
    VETERAN,
    VETERAN.but(initiative=-50, fumble_range=8),  # a Zerker total of 0 or less ties both attacks
]


@pytest.mark.parametrize("targeting", ["spread", "weakest"])
@pytest.mark.parametrize("initiative", [False, True])
@pytest.mark.parametrize("flees", [100, 50])
def test_a_battle_agrees_with_a_plain_loop(targeting, initiative, flees):
    rule = "segments" if initiative else "simultaneous"
    got = rm.battle(MIXED, targeting, trials=40_000, foes_flee_at=flees, initiative_rule=rule).figures
    for name, value in plain_fight.battle(MIXED, 6000, 1, targeting, initiative, flees).items():
        assert got[name] == pytest.approx(value, abs=0.1 if name == "mean_rounds" else 0.02)


def replay_trial(fighters, rules, records):
    """Play a fight in the tracker with one simulated trial's dice. It rejects a missing or a spare die."""
    fight = rm.Fight(fighters, rm.Rulebook(**rules))
    while not fight.over:
        if fight.due:
            faces = records[fight.due.attacker].attack_faces.pop((fight.round, fight.due.earlier))
        else:
            standing = [record for index, record in enumerate(records) if fight.state.everyone[index].is_up]
            faces = [face for record in standing for face in record.initiative_faces[fight.round + 1]]
        fight.roll(" ".join(map(str, faces)))
    return fight


@pytest.mark.parametrize("fighters", [VETERANS, MIXED], ids=["veterans", "mixed"])
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"attacks_rule": "zerker", "initiative_rule": "zerker", "fumble_rule": "zerker"},
        {"attacks_rule": "segments", "fate_rule": "segments"},
        {"attacks_rule": "outlaw", "stun_rule": "outlaw", "initiative_rule": "segments"},
    ],
    ids=["standard", "zerker", "segments", "outlaw"],
)
def test_the_tracker_and_the_simulator_agree(rules, fighters):
    """With the same dice, every trial has the same attacks, length, final wounds and winner."""
    trial_count = 60 if fighters is VETERANS and rules else 15
    figures, trials = record_battle(fighters, trials=trial_count, **rules)
    fights = [replay_trial(fighters, rules, records) for records in trials]
    for fight, records in zip(fights, trials, strict=True):
        for combatant, record in zip(fight.state.everyone, records, strict=True):
            hits_left = combatant.fighter.hits - combatant.taken
            wounds = (hits_left, *(getattr(combatant, name) for name in WOUND_FIELDS[1:]))
            assert (fight.round, wounds) == (record.round_count, record.final_wounds)
            assert not record.attack_faces
    assert sum(fight.winner == "Party" for fight in fights) / trial_count == figures["a_wins"]
    assert sum(fight.winner == "Foes" for fight in fights) / trial_count == figures["b_wins"]
    assert sum(fight.round for fight in fights) / trial_count == figures["mean_rounds"]


def test_fumble_cancels_a_later_attack_at_the_same_initiative():
    """Two attacks double the fumble range to 16, and any other first roll drops the foe: 0.84."""
    attacker = ANN.but(ob=200, attacks=2, fumble_range=8, initiative=-100, hits=2000)
    rules = {"attacks_rule": "zerker", "initiative_rule": "zerker", "fumble_rule": "zerker"}
    result = rm.battle([attacker, BOB.but(hits=1, ob=-200)], trials=20_000, round_limit=1, **rules)
    assert result.figures["a_wins"] == pytest.approx(0.84, abs=0.011)  # four standard errors


def test_a_duel_counts_wounds():
    a, b = rm.Fighter("A", "A", 1, 41, 15, 42, 105, "small"), rm.Fighter("B", "B", 1, 129, 6, 33, 90, "large")
    inputs = {
        f"{f.name.lower()}_{n}": getattr(f, n) for f in (a, b) for n in ("hits", "at", "db", "ob", "size")
    }
    duel = rm.duel(**inputs)
    assert duel.figures["a_wins"] == pytest.approx(plain_fight.battle([a, b], 6000)["a_wins"], abs=0.02)
    assert "simulated" in duel.sentence and "±0.69%" in duel.sentence  # 1.96 / (2 * sqrt(20,000))
    assert rm.duel(**inputs, effects=False).figures["a_wins"] == pytest.approx(0.14, abs=0.005)


def test_the_best_parry_wins_what_it_says():
    figures = rm.best_parry().figures
    a, b = rm.Fighter("A", "A", 1, 75, 14, 30, 80), rm.Fighter("B", "B", 1, 160, 4, 10, 70, "large")
    for parry, chance in ((figures["best_parry"], "best_chance"), (0, "no_parry_chance")):
        assert plain_fight.battle([a.but(parry=parry), b], 3000)["a_wins"] == pytest.approx(
            figures[chance], abs=0.03
        )


def test_picking_a_bow_takes_the_parry_away():
    arrow = rm.attack(weapon="long_bow", target_parry=40)
    assert arrow.figures == rm.attack().figures and "no parry" in arrow.sentence


def test_the_answers_are_for_the_party_wherever_it_is_listed():
    fighters = [BOB.but(hits=1, ob=-200), ANN.but(hits=500)]
    assert rm.battle(fighters).figures["a_loses_someone"] == 0
    assert rm.battle(fighters, party="Foes").figures["a_loses_someone"] == 1
    assert rm.how_many(fighters, most=2).sentence.startswith("Party can take at least 2 like Bob")
    with pytest.raises(rm.InputError, match="no side called"):
        rm.battle(fighters, party="Us")


def test_one_who_starts_down_is_not_lost_again():
    assert rm.battle([ANN.but(taken=40), ANN.but(hits=500), BOB.but(ob=-200)]).figures["a_loses_someone"] == 0
    over = rm.battle([ANN.but(taken=40), BOB])
    assert (over.figures["b_wins"], over.figures["mean_rounds"]) == (1, 0) and over.views


def test_those_already_down_count_towards_fleeing_and_are_not_copied():
    fighters = [ANN, BOB.but(taken=40), BOB.but(name="Cat")]
    assert rm.battle(fighters, foes_flee_at=50).figures["a_wins"] == 1
    assert "like Cat" in rm.how_many(fighters, most=1).sentence


def test_a_count_of_none_can_be_swept_beside_a_number():
    assert "problem" not in rm.battle.sweep(trials=5, **{"Orc.count": [0, 2], "Orc.hits": [10, 20]})


def test_a_fighters_number_can_be_swept_with_the_same_dice():
    wins = rm.battle.sweep(**{"Ogre.hits": range(100, 300, 10)})["a_wins"]
    assert wins.is_monotonic_decreasing and wins[0] > wins[19]
    assert wins[10] == rm.battle([*AMBUSH[:7], AMBUSH[7].but(hits=200)]).figures["a_wins"]


def test_a_foes_count_can_be_swept():
    wins = rm.battle.sweep(**{"orc.count": [0, 5]})["a_wins"].tolist()
    rosters = ([*AMBUSH[:4], *[READY["Orc"]] * count, AMBUSH[7]] for count in (0, 5))
    assert wins == [rm.battle(roster).figures["a_wins"] for roster in rosters]


def test_a_fighters_number_can_be_solved_for():
    hits = rm.battle.solve("Ogre.hits", a_wins=0.9, greatest=True)
    at, past = rm.battle.sweep(**{"Ogre.hits": [hits, hits + 1]})["a_wins"]
    assert at >= 0.9 > past


def test_a_number_that_the_rules_refuse_costs_only_its_own_cell():
    problems = rm.battle.sweep(trials=10, **{"Wren.parry": [60, 70]})["problem"]
    assert not problems[0] and "65" in problems[1]
    with pytest.raises(rm.InputError, match="No fighter is called “Troll”"):
        rm.battle(**{"Troll.hits": 9})


def test_what_matters_ranks_the_fighters():
    ranked = set(rm.battle.what_matters("a_wins", fighters=[ANN, BOB], trials=100)["input"])
    assert {"Ann.ob", "Bob.hits", "Bob.count"} <= ranked and not {
        "trials",
        "round_limit",
        "Ann.count",
    } & ranked


def test_a_battle_says_which_columns_go_unused():
    fighters = [ANN.but(attacks=2, fate_points=1), BOB]
    assert rm.battle(fighters, trials=1, attacks_rule="outlaw").sentence.endswith("the roster's Fate points.")
    archer = ANN.but(missile=True, parry=10)
    assert rm.battle([archer, BOB], trials=1).sentence.endswith("with a missile weapon in hand: Ann.")


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"initiative_rule": "segments"},
        {"initiative_rule": "zerker", "fumble_rule": "zerker", "points_per_die": 15},
    ],
)
def test_one_against_one_agrees_with_the_duel(rules):
    a = rm.Fighter("A", "A", hits=30, at=13, db=25, ob=85, parry=10, speed=20, initiative=40, fumble_range=8)
    b = rm.Fighter("B", "B", hits=35, at=8, db=30, ob=80, size="large")
    inputs = {
        f"{f.side.lower()}_{n}": v
        for f in (a, b)
        for n, v in f.values().items()
        if f"a_{n}" in rm.duel.fields and n != "weapon"
    }
    exact, sampled = (
        rm.duel(**inputs, **rules, effects=False).figures,
        rm.battle([a, b], effects=False, trials=60_000, **rules).figures,
    )
    for name, value in exact.items():
        assert sampled[name] == pytest.approx(value, abs=0.03 if name == "mean_rounds" else 0.007)


def test_the_same_seed_gives_the_same_battle():
    assert rm.battle(seed=5).figures == rm.battle(seed=5).figures != rm.battle(seed=6).figures


def test_fights_past_the_round_limit_are_undecided():
    result = rm.battle([ANN.but(hits=2000), BOB.but(hits=2000)], trials=50, round_limit=3)
    assert (result.figures["undecided"], result.figures["mean_rounds"]) == (1, 3)
    assert "undecided" in result.sentence and result.shown("a_wins") == "never seen"
    assert result.figures["a_margin"] == pytest.approx(1.96**2 / (50 + 1.96**2))


def test_how_many_is_a_battle_at_each_size():
    wins = rm.how_many(most=6).views[0].lines["Wins"]
    five = [*AMBUSH[:4], *[READY["Orc"]] * 5]
    assert wins[4] == rm.battle(five, trials=500).figures["a_wins"]


@pytest.mark.parametrize(
    "given",
    [
        {"trials": 200_001},
        {"fighters": [ANN, BOB] * 101},
        {"fighters": [ANN]},
        {"fighters": "party.csv"},
        {"fighters": [ANN, BOB, BOB.but(side="Third")]},
    ],
)
def test_battles_past_the_limits_are_refused(given):
    with pytest.raises(rm.InputError, match=next(iter(given))):
        rm.battle(**given)
