"""The exact distribution of the round in which a passive foe drops, as a Markov chain.

It is an independent check on the simulation in `attacks_to_drop`, and imports nothing of the package.
The state is (damage taken, rounds of stun, bleed per round). Each round:

1. One attack is rolled, at +20 if the foe is stunned.
2. The foe bleeds from the wounds of earlier rounds.
3. One round of stun passes if the foe began the round stunned, and so lost an action.
4. The foe drops if the damage taken has reached their hits.
"""

from collections import defaultdict
from functools import cache

import numpy as np

STUNNED_BONUS = 20
MIN_PROBABILITY = 1e-9  # a less probable state is discarded
MAX_CHAIN_LENGTH = 5  # longer open-ended chains have a total probability of 0.05 ** 5


@cache
def list_attack_rolls():
    """(first face, total, probability) of a d100 that is open-ended upward."""
    rolls = [(face, face, 0.01) for face in range(1, 96)]
    open_chains = {(face, face): 0.01 for face in range(96, 101)}
    for _ in range(MAX_CHAIN_LENGTH - 1):
        longer_chains = defaultdict(float)
        for (first, total), probability in open_chains.items():
            rolls += [(first, total + face, probability / 100) for face in range(1, 96)]
            for face in range(96, 101):
                longer_chains[first, total + face] += probability / 100
        open_chains = longer_chains
    return rolls


@cache
def sum_dice(dice_count, sides):
    """The probability of each sum."""
    if not dice_count:
        return {0: 1.0}
    sums = defaultdict(float)
    for subtotal, probability in sum_dice(dice_count - 1, sides).items():
        for face in range(1, sides + 1):
            sums[subtotal + face] += probability / sides
    return sums


def compute_wounds(
    ob,
    db,
    at,
    sides,
    is_fumble=lambda first: False,
    count_dice=lambda total: 1 + (total - 101) // 20,
    get_damage=lambda rolled, at: rolled - at,
    get_stun=lambda damage, dice_count, sides: damage // sides,
    get_bleed=lambda damage, dice_count: dice_count - 1 if damage else 0,
):
    """The probability of each (damage, stun, bleed) of one attack. The defaults are the standard rules."""
    dice_counts, wounds = defaultdict(float), defaultdict(float)
    for first, roll, probability in list_attack_rolls():
        dice_counts[0 if is_fumble(first) else max(count_dice(ob + roll - db + 50), 0)] += probability
    wounds[0, 0, 0] = dice_counts.pop(0, 0)
    for dice_count, count_probability in dice_counts.items():
        for rolled, probability in sum_dice(dice_count, sides).items():
            damage = max(get_damage(rolled, at), 0)
            wound = damage, get_stun(damage, dice_count, sides), get_bleed(damage, dice_count)
            wounds[wound] += count_probability * probability
    return wounds


def compute_drop_probabilities(ob, db, at, sides, hits, **rules):
    """A list whose item at index n is the probability that the foe drops in round n."""
    wound_tables = []  # for a foe who is not stunned, then for one who is
    for bonus in (0, STUNNED_BONUS):
        wounds = compute_wounds(ob + bonus, db, at, sides, **rules)
        survivable = [wound for wound in wounds if wound[0] < hits]
        wound_tables.append((np.array(survivable).T, np.array([wounds[wound] for wound in survivable])))
    states, probabilities, drop_probabilities = np.zeros((3, 1), int), np.ones(1), [0.0]
    while len(probabilities):
        transitions, weights = [], []
        for is_stunned, ((damage, new_stun, new_bleed), wound_probabilities) in enumerate(wound_tables):
            selected = (states[1] > 0) == is_stunned
            taken, stun, bleed = states[:, selected, None]  # a row for each state, a column for each wound
            next_states = taken + damage + bleed, np.maximum(stun - 1, 0) + new_stun, bleed + new_bleed
            is_up = next_states[0] < hits
            transitions.append([component[is_up] for component in next_states])
            weights.append(np.outer(probabilities[selected], wound_probabilities)[is_up])
        next_states = np.concatenate(transitions, axis=1)
        totals = np.zeros(next_states.max(axis=1, initial=0) + 1)  # indexed by state
        np.add.at(totals, tuple(next_states), np.concatenate(weights))
        drop_probabilities.append(float(probabilities.sum() - totals.sum()))
        is_retained = totals >= MIN_PROBABILITY
        states, probabilities = np.array(is_retained.nonzero()), totals[is_retained]
    return drop_probabilities
