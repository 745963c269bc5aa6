"""Exact odds against icepool."""

import random
from itertools import product

import rmwidgets as rm

from .. import oracle
from .timing import race, seconds, shown, table, typical


def _own_rule(name, cases, db):
    """The peer plays a tenth of the grid, scaled up. The kit's first grid includes making its tables."""
    rules, own = oracle.OWN_RULES[name]
    own = own | {"sum_dice": oracle.sum_exactly}
    rules, obs, ats = rm.Rulebook(**rules), range(0, 201, 5), range(1, 21)
    cells = list(product(obs, ats))[::10]
    first = seconds(lambda: rm.attack.sweep(ob=obs, at=ats, db=db, rules=rules))
    grid = typical(lambda more: rm.attack.sweep(ob=obs, at=ats, db=db + more, rules=rules), range(1, 4))
    peer_grid = 10 * seconds(lambda: [oracle.own_attack(ob, db, at, "medium", **own) for ob, at in cells])
    one, peer = (
        typical(act, cases)
        for act in (lambda c: rm.attack(*c, rules=rules), lambda c: oracle.own_attack(*c, **own))
    )
    return (
        name,
        shown(one),
        f"{peer / one:,.0f}x",
        shown(grid),
        f"{peer_grid / grid:,.0f}x",
        f"{peer_grid / first:,.0f}x",
    )


def report():
    pick = random.Random()  # unseeded, so that nothing can be tuned to these inputs
    cases = [
        (pick.randint(0, 200), pick.randint(0, 150), pick.randint(1, 20), pick.choice(list(oracle.SIDES)))
        for _ in range(60)
    ]
    for size in oracle.SIDES:  # each side may cache its sums of dice, and pandas is imported
        oracle.attack(75, 30, 8, size)
        rm.attack.sweep(size=size, at=[8])
    obs, ats, db = range(0, 201, 5), range(1, 21), pick.randint(10, 60)
    hits = range(10, 210)
    races = [
        race(
            "One exact attack, against icepool",
            typical(lambda c: rm.attack(*c), cases),
            typical(lambda c: oracle.attack(*c), cases),
            "20x",
        ),
        race(
            "41 OBs by 20 ATs, against icepool cell by cell",
            seconds(lambda: rm.attack.sweep(ob=obs, at=ats, db=db)),
            seconds(lambda: [oracle.attack(ob, db, at, "medium") for ob, at in product(obs, ats)]),
            "1000x",
        ),
        race(
            "A sweep of 200 exact `attacks_to_drop`, against a plain loop",
            typical(lambda _: rm.attacks_to_drop.sweep(hits=hits, effects=False), range(5)),
            typical(lambda _: [rm.attacks_to_drop(hits=n, effects=False).figures for n in hits], range(5)),
            "1x",
        ),
    ]
    odds = table("Exact odds", ["Job", "The kit", "The peer", "Ratio", "Goal"], races)
    columns = ["Rule", "One attack", "Ratio (goal 20x)", "A grid", "Ratio (goal 1000x)", "The first grid"]
    own = [_own_rule(name, cases[:20], db) for name in oracle.OWN_RULES]
    return f"{odds}\n\n{table('Rules of your own, against icepool', columns, own)}"
