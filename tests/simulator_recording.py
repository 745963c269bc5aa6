"""Records what the simulator draws, as die faces that the tracker accepts as typed dice."""

from collections import defaultdict
from dataclasses import dataclass, field
from unittest.mock import patch

import rmwidgets as rm
from rmwidgets.analysis import battle, quick_dice

WOUND_FIELDS = ("left", "stun", "bleed", "penalty", "fate_points", "stun_allowance")
FUMBLE_SAVE_FACE = 50  # the save decides only how the fumble is reported


@dataclass
class FighterRecord:
    """One fighter in one trial."""

    initiative_faces: dict = field(default_factory=dict)  # by round
    # By round and attack index. The faces of Fate point re-rolls follow those of the first roll.
    attack_faces: dict = field(default_factory=lambda: defaultdict(list))
    round_count: int = 0
    final_wounds: tuple = ()  # the values of WOUND_FIELDS


def split_high_roll(total):
    """Faces of a d100, open-ended upward, that give `total`. A chain cannot end on 96."""
    if total < 96:
        return [total]
    first = 97 if total == 192 else 96
    return [first, *split_high_roll(total - first)]


def split_roll(total, mode):
    if mode == "plain":
        return [total]
    if total > 5:
        return split_high_roll(total)
    first = 4 if total == -91 else 5
    return [first, *split_high_roll(first - total)]


def list_attack_faces(first, roll, dice_count, rolled):
    """The d100 faces, then `dice_count` damage faces whose sum is `rolled`."""
    chain = split_high_roll(roll - first) if first >= 96 else []
    return [first, *chain, *((rolled + index) // dice_count for index in range(dice_count))]


def record_battle(fighters, **arguments):
    """Run `rm.battle` unchanged. Return its figures, and for each trial a record of each fighter."""
    records, trials, used_counters = defaultdict(FighterRecord), [], set()  # records are by random key
    play_round, roll_attacks, roll_d100 = battle._Arena._play, quick_dice.QuickDice.roll, battle.quick_d100

    def record_round(arena, round_state, keys, encounters, round_number, progress):
        if round_number == 1:
            for trial_keys in keys.reshape(len(fighters), -1).T.tolist():
                trials.append([records[key] for key in trial_keys])
        yield from play_round(arena, round_state, keys, encounters, round_number, progress)
        columns = (getattr(round_state.wounds, name).tolist() for name in WOUND_FIELDS)
        for key, *wounds in zip(keys.tolist(), *columns, strict=True):
            records[key].round_count, records[key].final_wounds = round_number, tuple(wounds)

    def record_d100(mode, keys, counter):
        totals = roll_d100(mode, keys, counter)
        if counter % battle.USES == battle.INITIATIVE:
            round_number = counter // battle.USES // battle.MOST_ATTACKS
            for key, total in zip(keys.tolist(), totals.tolist(), strict=True):
                records[key].initiative_faces[round_number] = split_roll(total, mode)
        return totals

    def record_attacks(dice, attack, keys, counters):
        with patch.object(quick_dice, "harm_of", wraps=quick_dice.harm_of) as harm_spy:
            harm = roll_attacks(dice, attack, keys, counters)
        variables = harm_spy.call_args.args[1]
        draws = (variables[name] for name in ("first", "roll", "dice", "rolled"))
        columns = (column.tolist() for column in (keys, counters + 0 * keys, harm.fumbled, *draws))
        for key, counter, fumbled, *draw in zip(*columns, strict=True):
            assert (key, counter) not in used_counters, "two attack rolls share their random bits"
            used_counters.add((key, counter))
            faces = records[key].attack_faces[divmod(counter // battle.USES, battle.MOST_ATTACKS)]
            faces += list_attack_faces(*draw) + [FUMBLE_SAVE_FACE] * fumbled
        return harm

    with (
        patch.object(battle._Arena, "_play", record_round),
        patch.object(battle, "quick_d100", record_d100),
        patch.object(quick_dice.QuickDice, "roll", record_attacks),
    ):
        return rm.battle(fighters, **arguments).figures, trials
