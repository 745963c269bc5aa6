"""Every split of OB in a duel. With wounds it is simulated, in steps that a player would declare."""

from dataclasses import dataclass

import numpy as np

from ..rules.fighter import Fighter
from ..rules.rulebook import Rulebook
from ..terms.numbers import Floats
from ..terms.work import Draft, Work, part, redrafted
from ..terms.work_cache import CachedWork
from .battle import A_WINS, Encounters, Tally, simulate
from .duel import most_parry_of, wins_by_parry

ROUND_LIMIT = 500
ROUGH, GRID, SHARP = 60, 1000, 10_000  # trials for each pair of parries


@dataclass(frozen=True)
class Splits:
    """A's chance of winning."""

    against: dict[int, float]  # for each of A's parries, against the parry that B has declared
    own: list[int]
    foes: list[int]
    grid: Floats  # a row for each of `own`, and a column for each of `foes`
    safest: int
    safest_chance: float
    margin: float = 0


def exact_splits(a: Fighter, b: Fighter, rules: Rulebook) -> Work[Splits]:
    wins = yield from wins_by_parry(a, b, rules)
    own, foes = (list(range(count)) for count in wins.shape)
    against, worst = wins[:, 0 if b.missile else b.parry], wins.min(axis=1)
    return Splits(dict(enumerate(against.tolist())), own, foes, wins, int(worst.argmax()), worst.max())


def _steps(most: int, count: int) -> list[int]:
    """Round numbers, and the most."""
    step = 5 * max(-(-most // (5 * count)), 1)
    return sorted({*range(0, most, step), most})


@CachedWork
def simulated_splits(a: Fighter, b: Fighter, rules: Rulebook) -> Work[Splits]:
    """A grid of both parries first. The answer's own column and row are then played many more times."""
    declared = 0 if b.missile else b.parry
    own, foes = _steps(most_parry_of(a, rules), 8), sorted({*_steps(most_parry_of(b, rules), 8), declared})

    def played(pairs: list[tuple[int, int]], trials: int, draft: int = 0) -> Work[Tally]:
        a_with = {parry: a.but(parry=parry) for parry in {pair[0] for pair in pairs}}
        b_with = {parry: b.but(parry=parry) for parry in {pair[1] for pair in pairs}}
        duels = Encounters.of_duels([(a_with[mine], b_with[theirs]) for mine, theirs in pairs])
        return simulate(duels, rules, trials, 1, ROUND_LIMIT, draft)

    def from_grid(tally: Tally) -> Splits:
        grid = tally.share(A_WINS).reshape(len(own), len(foes))
        against, worst = dict(zip(own, grid[:, foes.index(declared)].tolist(), strict=True)), grid.min(axis=1)
        return Splits(against, own, foes, grid, own[worst.argmax()], worst.max(), tally.margin(0.5))

    work = played([(mine, theirs) for mine in own for theirs in foes], GRID, ROUGH)
    coarse = from_grid((yield from part(redrafted(work, from_grid), 0, 2, drafts=True)))
    yield Draft(coarse, 0.5)
    fine = sorted({*own, *_steps(own[-1], 16)})
    replies = [foes[n] for n in np.argsort(coarse.grid[own.index(coarse.safest)])[:3]]
    pairs = [*((mine, declared) for mine in fine), *((coarse.safest, theirs) for theirs in replies)]
    tally = yield from part(played(pairs, SHARP), 1, 2)
    wins = tally.share(A_WINS).tolist()
    against = dict(zip(fine, wins, strict=False))
    least = min(*wins[len(fine) :], against[coarse.safest])
    return Splits(against, own, foes, coarse.grid, coarse.safest, least, tally.margin(0.5))
