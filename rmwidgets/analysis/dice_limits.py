"""Limits on the cost of summing damage dice, and the house rule that an excess is attributed to."""

from collections.abc import Callable, Collection, Iterable
from functools import wraps

from ..dice.exact import Odds
from ..dice.written import Written
from ..rules.attack import Attack
from ..rules.rulebook import STANDARD, Rulebook
from ..terms.errors import InputError
from ..terms.numbers import IntArray

MAX_CELLS = 30_000_000
MAX_PRODUCTS = 2_000_000_000
STANDARD_MAX_DICE = 60  # about the most that the exact odds of a standard attack follow
DICE_COUNT_RULES = ("dice_formula", "total_formula", "points_per_die", "attack_bonus", "target_number")


class DiceLimitError(InputError):
    """The damage dice have too many possible sums. `name` is the house rule that contributes most."""


class _ExactSizeError(InputError):
    """Raised where the rulebook is not in scope. `attribute_dice_limit` converts it."""

    def __init__(self, dice_count: int, die_value: float) -> None:
        super().__init__("rules", f"Up to {dice_count:,} damage dice have too many sums to compute exactly.")
        self.dice_count, self.die_value = dice_count, die_value


def check_exact_size(die_odds: Odds, dice_counts: IntArray) -> None:
    """Raise if the sums of `dice_counts` dice, in ascending order, are too costly to enumerate."""
    max_count, width = int(dice_counts[-1]), len(die_odds.chances)
    die_value: float = die_odds.low + width
    if max_count * die_value < 3000:
        return
    if die_odds.no_top:
        die_value = min(die_value, 3 * die_odds.mean())
    if dice_counts.sum() * die_value > MAX_CELLS or max_count**2 * die_value * width > MAX_PRODUCTS:
        raise _ExactSizeError(max_count, die_value)


def attribute_dice_limit[T](function: Callable[[Attack, Rulebook], T]) -> Callable[[Attack, Rulebook], T]:
    """Make a size error from `function` name the changed house rules that cause it, largest factor first."""

    @wraps(function)
    def call_function(attack: Attack, rules: Rulebook) -> T:
        try:
            return function(attack, rules)
        except _ExactSizeError as error:
            size = str(attack.size)
            sides = rules.die(size).sides
            factors = {
                f"{size}_die": sides / STANDARD.die(size).sides,
                "die_formula": error.die_value / sides,
                **dict.fromkeys(DICE_COUNT_RULES, error.dice_count / STANDARD_MAX_DICE),
            }
            causes = sorted(filter(rules.changes().__contains__, factors), key=lambda name: -factors[name])
            reason = f"{'; '.join(rules.described(causes))}. {error.reason} Use fewer or smaller dice."
            raise DiceLimitError(causes[0], reason) from None

    return call_function


def check_simulation_size(
    die_odds: Collection[Odds], plain_dice: Iterable[Written], dice_per_table: int, rules: Rulebook
) -> None:
    """Raise if the die formula makes the sampling tables too costly to build.

    `die_odds` are the distinct dice after the formula, and `plain_dice` those before it, which always pass.
    """

    def count_products(dice: Iterable[Odds]) -> int:
        return sum(range(dice_per_table)) * sum(len(die.chances) ** 2 for die in dice)

    product_count = count_products(die_odds)
    if product_count > MAX_PRODUCTS and product_count > count_products(die.odds() for die in plain_dice):
        width = max(len(die.chances) for die in die_odds)
        raise DiceLimitError(
            "die_formula",
            f"{rules.described(['die_formula'])[0]}. One die spans up to {width:,} values, which is too "
            "many to simulate for these weapon sizes and ATs. Scale the sum in the Damage formula instead.",
        )
