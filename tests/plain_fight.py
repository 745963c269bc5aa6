"""A fight as a tinkerer would write it: a plain loop, one fight at a time, straight from the rules.

It is an independent check on the simulator, and the peer for its speed. It imports nothing of the kit.
"""

from operator import attrgetter
from random import Random

SIDES = {"tiny": 6, "small": 8, "medium": 10, "large": 12, "huge": 20}


class Body:
    def __init__(self, fighter):
        self.ob, self.db, self.at, self.sides = fighter.ob, fighter.db, fighter.at, SIDES[fighter.size]
        self.missile, self.parry, self.speed = fighter.missile, fighter.parry, fighter.speed
        self.left, self.stun, self.bleed = fighter.hits - fighter.taken, fighter.stun, fighter.bleed
        self.penalty = fighter.penalty


def blow(by, on, random):
    """Damage, stun, bleeding and penalty."""
    ob, db = by.ob + by.penalty, on.db
    if not by.missile:
        if ob > 0:
            ob -= min(by.parry, ob)
        if (on.parry or on.stun) and not on.missile and (by in on.facing if on.facing else on.declared is by):
            theirs = max(on.ob + on.penalty, 0)
            parry = min(on.parry, theirs)
            if on.stun:
                parry = theirs // 2 if on.began_stunned else min(parry, theirs // 2)
            db += parry // max(len(on.facing), 1)
    roll = face = int(random() * 100) + 1
    while face >= 96:
        face = int(random() * 100) + 1
        roll += face
    total = ob + roll - db + 50 + (20 if on.stun else 0)
    if total < 101:
        return 0, 0, 0, 0
    count = 1 + (total - 101) // 20
    damage = -on.at
    for _ in range(count):
        damage += int(random() * by.sides) + 1
    if damage <= 0:
        return 0, 0, 0, 0
    return damage, damage // by.sides, count - 1, damage // 10 * 5


def pick(index, foes, targeting):
    return min(foes, key=attrgetter("left")) if targeting == "weakest" else foes[index % len(foes)]


def play_round(a, b, random, targeting, initiative):
    for each in a + b:
        each.facing, each.began_stunned, each.old_bleed, each.lost = [], each.stun > 0, each.bleed, False
    for own, foes in ((a, b), (b, a)):
        for index, each in enumerate(own):
            each.friends, each.foes = own, foes
            each.declared = each.target = pick(index, foes, targeting)
            if not each.stun and not each.missile:
                each.target.facing.append(each)
    moments = {0: a + b}
    if initiative:
        moments = {}
        for each in a + b:
            moments.setdefault(int(random() * 100) + 1 + each.speed, []).append(each)
    for time in sorted(moments):
        landed = []
        for each in moments[time]:
            if each.left <= 0:
                continue
            if each.stun:
                each.lost = True
                continue
            if each.target.left <= 0:
                if not (foes := [foe for foe in each.foes if foe.left > 0]):
                    continue
                each.target = pick([f for f in each.friends if f.left > 0].index(each), foes, targeting)
            landed.append((each.target, blow(each, each.target, random)))
        for on, (damage, stun, bleed, penalty) in landed:
            on.left -= damage
            on.stun += stun
            on.bleed += bleed
            on.penalty -= penalty
    for each in a + b:
        each.left -= each.old_bleed
        each.stun -= each.lost


def battle(fighters, trials, seed=1, targeting="spread", initiative=False, b_flees=100, round_limit=500):
    """Side A is the first."""
    random = Random(seed).random
    sums = dict.fromkeys(("a_wins", "b_wins", "mean_rounds", "a_loses_someone"), 0)
    for _ in range(trials):
        a = [Body(each) for each in fighters if each.side == fighters[0].side and each.taken < each.hits]
        b = [Body(each) for each in fighters if each.side != fighters[0].side and each.taken < each.hits]
        party, foes, rounds = len(a), len(b), 0
        while a and 100 * (foes - len(b)) < b_flees * foes and rounds < round_limit:
            play_round(a, b, random, targeting, initiative)
            a, b = [each for each in a if each.left > 0], [each for each in b if each.left > 0]
            rounds += 1
        sums["a_wins"] += bool(a) and 100 * (foes - len(b)) >= b_flees * foes
        sums["b_wins"] += bool(b) and not a
        sums["mean_rounds"] += rounds
        sums["a_loses_someone"] += len(a) < party
    return {name: value / trials for name, value in sums.items()}
