"""Battles against the plain loop that a tinkerer would write, first answers, and a very long fight."""

import random
import tracemalloc

import rmwidgets as rm
from rmwidgets.dice.sources import SeededDice
from rmwidgets.terms.work import Draft
from rmwidgets.tracking.saved import fight_text

from .. import plain_fight
from .timing import race, seconds, shown, table, typical

TRIALS = 10_000
HOUSE_RULES = {
    "Initiative": {"initiative_rule": "segments"},
    "Two attacks each": {"attacks_rule": "outlaw"},
    "Formulas": {"damage_formula": "rolled - at * dice // 4", "medium_die": "d10!"},
}


def _roster(pick, each):
    def fighter(side):
        numbers = (pick.randint(*span) for span in ((50, 100), (4, 14), (15, 35), (65, 90)))
        return rm.Fighter(side, side, 3, *numbers, pick.choice(["small", "medium", "large"]), attacks=2)

    return [fighter(side) for side in ("Party", "Foes") for _ in range(each)]


def _battle(fighters, **rules):
    return typical(lambda seed: rm.battle(fighters, trials=TRIALS, seed=seed, **rules), range(5))


def _first_answer(calculator, **given):
    next((step for step in calculator.work(calculator.setting(given)) if isinstance(step, Draft)), None)


def _megabytes(act):
    tracemalloc.start()
    act()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.0f} MB"


def _long_fight(pick):
    """Nobody drops, since the GM heals whoever has just been hit."""
    fight, dice = rm.Fight([each.but(hits=2000) for each in _roster(pick, 4)]), SeededDice(1)
    while fight.moves < 10_000:
        target = fight.due.target
        fight.roll(dice)
        if fight.hits_left(target) < 1950 and fight.moves < 10_000:
            fight.adjust(target, taken=0, stun=0, bleed=0, penalty=0)
    return fight


def report():
    pick = random.Random()  # unseeded, so that nothing can be tuned to these inputs
    races, costs = [], []
    for each in (1, 4, 20):
        fighters, name = _roster(pick, each), f"{each} against {each}"
        kit, plain = _battle(fighters), 5 * seconds(lambda f=fighters: plain_fight.battle(f, TRIALS // 5))
        races.append(
            race(f"{TRIALS:,} fights of {name} (the loop plays a fifth, scaled up)", kit, plain, "25x")
        )
        costs.append([name, *(f"{_battle(fighters, **rules) / kit:.1f}x" for rules in HOUSE_RULES.values())])
    waits = [
        (
            f"`{calculator.name}`",
            shown(
                typical(lambda n, c=calculator, k=name: _first_answer(c, **{k: n}), pick.sample(values, 5))
            ),
            shown(typical(lambda n, c=calculator, k=name: c(**{k: n}), pick.sample(values, 3))),
            goal,
        )
        for calculator, name, values, goal in (
            (rm.duel, "a_ob", range(50, 130), "50 ms"),
            (rm.best_parry, "a_ob", range(50, 130), "300 ms"),
            (rm.how_many, "most", range(8, 21), "300 ms"),
        )
    ]
    fight, crowd = _long_fight(pick), _roster(pick, 50)
    saved = fight_text(fight).encode()
    large = [
        ("Undo at 10,000 moves (goal 100 ms)", shown(seconds(fight.undone))),
        (f"Save them, as {len(saved) / 1e6:.1f} MB", shown(seconds(lambda: fight_text(fight)))),
        ("Load them (goal 1 s)", shown(seconds(lambda: rm.read_fight(saved)))),
        ("100,000 fights of 50 against 50", shown(seconds(lambda: rm.battle(crowd, trials=100_000)))),
        ("The most memory that those take", _megabytes(lambda: rm.battle(crowd, trials=100_000))),
    ]
    return "\n\n".join(
        [
            table(
                "Battles, against a plain Python loop", ["Job", "The kit", "The peer", "Ratio", "Goal"], races
            ),
            table("What house rules cost a battle (goal: at most 3x)", ["Battle", *HOUSE_RULES], costs),
            table(
                "Simulated answers",
                ["Calculator", "First answer", "Sharp answer", "Goal for the first"],
                waits,
            ),
            table("Large fights", ["Job", "It takes"], large),
        ]
    )
