"""Calculators for `segments`: study, training, level bonuses, casting and Sanity."""

from typing import Annotated, Any

from ..kit.calculator import calculator
from ..kit.result import Answer, Figure
from ..kit.views import Curve, Steps, Table, bars
from ..rules import segments
from ..telling.steps import Step
from ..terms.errors import InputError
from ..terms.fields import Choice, Number, Numbers, Rows, Switch, Text
from ..terms.inputs import LEVEL, RANKS, Level, term
from ..terms.words import counted, number, signed, yes_no

REALMS = {
    "own": "Your realm, open or closed (×1)",
    "other_base": "Your realm, another's base list (×3)",
    "other_realm": "Another realm (×5)",
    "arcane": "Arcane, for an Archmage only (×1)",
    "prosaic": "Prosaic (×½)",
}
MOST_BOXES = 100 // segments.PERCENT_PER_BOX
SPELL_LEVEL = LEVEL.but(help="The level of the spell.", usual=(1, 50))
Realm = Annotated[
    str,
    Choice("Kind of list", "A realm is a source of magic. A base list belongs to one profession.", REALMS),
]
Boxes = Annotated[
    int, Number("Boxes", f"Each takes {segments.PERCENT_PER_BOX}% off the time.", (0, MOST_BOXES))
]
Minimum = Annotated[
    int, Number("GM's minimum", "The fewest days that any study takes.", (0, 30), (0, 1000), folded=True)
]
STUDY = {"days": Figure("Days"), "months": Figure("Months")}


def study_steps(base_step: str, base: int, boxes: int, realm: str, minimum: int = 1) -> list[Step]:
    off, factor = segments.PERCENT_PER_BOX * boxes, segments.REALMS[realm]
    rounded = segments.study_days(base, boxes, realm, 0)
    return [
        (base_step, counted(base, "day")),
        *[(f"× {number(factor)} for this kind of list", counted(base * factor, "day"))] * (factor != 1),
        (f"Less {off}% for {counted(boxes, 'box', 'boxes')}, rounded down", counted(rounded, "day")),
        *[("The GM's minimum", counted(minimum, "day"))] * (minimum > rounded),
    ]


def _study(what: str, base_step: str, base: int, boxes: int, realm: str, minimum: int) -> Answer:
    days, span = segments.study_days(base, boxes, realm, minimum), range(MOST_BOXES + 1)
    return Answer(
        {"days": days, "months": days / segments.DAYS_PER_MONTH},
        f"The {what} takes {counted(days, 'day')} of study, with nothing else learned meanwhile.",
        lambda: [
            Steps("Step by step", study_steps(base_step, base, boxes, realm, minimum)),
            Curve(
                "What boxes save",
                "Boxes",
                "Days",
                span,
                {"Days": [segments.study_days(base, n, realm, minimum) for n in span]},
                here=boxes,
            ),
        ],
    )


@calculator(title="Study a spell list", figures=STUDY)
def study_list(
    first: Annotated[int, SPELL_LEVEL.but(label="From level", help="The first level to learn.")] = 1,
    last: Annotated[int, SPELL_LEVEL.but(label="To level", help="The last level to learn.")] = 20,
    boxes: Boxes = 7,
    realm: Realm = "own",
    gaps: Annotated[
        Any,
        Numbers("Gaps", "Levels that hold no spell, and so take no time.", (1, 500), 500, "such as 12 14"),
    ] = (),
    minimum: Minimum = 1,
) -> Answer:
    """How long a spell list takes to learn."""
    step = f"Add up the levels {first} to {last}" + ", leaving out the gaps" * bool(gaps)
    return _study("list", step, segments.list_days(first, last, gaps), boxes, realm, minimum)


@calculator(title="Study a single spell", figures=STUDY)
def study_spell(
    level: Annotated[int, SPELL_LEVEL] = 15, boxes: Boxes = 3, realm: Realm = "own", minimum: Minimum = 1
) -> Answer:
    """How long one spell takes to learn on its own."""
    return _study("spell", f"Twice level {level}", segments.spell_days(level), boxes, realm, minimum)


SKILL = Text("Skill", longest=40)
BOXES = RANKS.but(label="Boxes")
TRAINED = Rows(
    "Skills", "The new boxes to learn in each.", {"skill": SKILL, "boxes": BOXES}, ("Skill", 1), least=1
)


@calculator(
    title="Training time", figures={"weeks": Figure("Weeks"), "hours_a_day": Figure("Most hours a day")}
)
def skill_training(
    skills: Annotated[Any, TRAINED] = (("Broadsword", 2), ("Climbing", 1), ("Riding", 1)),
    at_once: Annotated[
        int, Number("Skills at once", "Two fill the whole day.", (1, segments.SKILLS_AT_ONCE))
    ] = 2,
) -> Answer:
    """How long new boxes in skills take to learn."""
    boxes = [count for _, count in skills]
    weeks = segments.training_weeks(boxes, at_once)
    options = {
        count: segments.training_weeks(boxes, count) for count in range(1, segments.SKILLS_AT_ONCE + 1)
    }
    return Answer(
        {"weeks": weeks, "hours_a_day": segments.HOURS_PER_DAY * min(at_once, sum(map(bool, boxes)))},
        f"Learning {counted(sum(boxes), 'box', 'boxes')} takes {counted(weeks, 'week')}.",
        [bars("One at a time, or two", "Skills at once", "Weeks", options)],
    )


PICKS = Rows(
    "Level bonuses",
    "Picked when the character is made. The rate is the bonus per level.",
    {"skill": SKILL, "rate": Number("Rate", usual=(1, 10)), "boxes": BOXES},
    ("Skill", 1, 1),
    most=segments.LEVEL_BONUS_PICKS,
)


@calculator(
    title="Level bonuses",
    figures={"total": Figure("All the bonuses", signed), "lost": Figure("Lost for lack of boxes")},
)
def level_bonuses(
    level: Level = 8,
    picks: Annotated[Any, PICKS] = (("Broadsword", 3, 12), ("Stalking", 2, 5), ("Riding", 1, 0)),
) -> Answer:
    """A level bonus counts only as far as the boxes in its skill."""
    rows = [
        (skill, f"{rate} × {min(level, boxes)}", segments.level_bonus(rate, level, boxes))
        for skill, rate, boxes in picks
    ]
    total = sum(row[2] for row in rows)
    lost = sum(segments.level_bonus(rate, level, level) for _, rate, _ in picks) - total
    return Answer(
        {"total": total, "lost": lost},
        f"At level {level} these picks give {signed(total)} in all."
        + f" More boxes would add {lost}." * bool(lost),
        [Table("Each pick", ["Skill", "Rate × levels that count", "Bonus"], rows, {2: signed})],
    )


PLANS = {
    "prepared": "Cast the prepared spell",
    "instant": "Cast an instantaneous spell",
    "switch": "Drop one spell for the other",
    "both": "Cast both",
}
POWER = term("Power points", (1, 30), (0, 500))


@calculator(
    title="A round of casting",
    figures={"cost": Figure("Power points spent"), "may_act": Figure("May use an item after", yes_no)},
)
def casting(
    plan: Annotated[str, Choice("Plan", "What the caster does this round.", PLANS)] = "switch",
    prepared: Annotated[int, POWER.but(label="Prepared spell", help="Its cost in power points.")] = 6,
    instant: Annotated[int, POWER.but(label="Instantaneous spell", help="Its cost in power points.")] = 2,
    use_item: Annotated[bool, Switch("Then activate an item")] = False,
) -> Answer:
    """What a caster may do in one round, and what it costs."""
    cost, free = segments.casting_cost(plan, prepared, instant), segments.may_use_item(plan)
    if use_item and not free:
        raise InputError("use_item", "Dropping a spell for an instantaneous one takes the rest of the round.")
    costs = {
        label: segments.casting_cost(name, prepared, instant)
        for name, label in PLANS.items()
        if name != "both"
    }
    return Answer(
        {"cost": cost, "may_act": free},
        f"This costs {counted(cost, 'power point')}"
        + (". An item can still be activated." if free else ", and the rest of the round."),
        [bars("The three ways", "Plan", "Power points", costs)],
    )


@calculator(
    title="Sanity",
    figures={
        "temporary": Figure("Sanity now"),
        "potential": Figure("Potential"),
        "at_risk": Figure("Risks insanity", yes_no),
    },
)
def sanity(
    reasoning: Annotated[int, Number("Reasoning", "The temporary RE stat.", (1, 100), (1, 200))] = 72,
    self_discipline: Annotated[
        int, Number("Self Discipline", "The temporary SD stat.", (1, 100), (1, 200))
    ] = 55,
    loss: Annotated[int, Number("Sanity lost", "In one shock.", (0, 60), (0, 200))] = 0,
    floor: Annotated[
        int, Number("GM's floor", "Insanity threatens below this. 0 leaves it unset.", (0, 60), (0, 200))
    ] = 0,
    shock: Annotated[
        int,
        Number("GM's shock limit", "Or on losing this much at once. 0 leaves it unset.", (0, 60), (0, 200)),
    ] = 0,
    potential_reasoning: Annotated[
        int, Number("Potential Reasoning", "The most that RE can become.", (1, 100), (1, 200))
    ] = 90,
    potential_self_discipline: Annotated[
        int,
        Number("Potential Self Discipline", "The most that SD can become.", (1, 100), (1, 200)),
    ] = 80,
) -> Answer:
    """A character's Sanity, and whether a shock puts it at risk. The thresholds are the GM's."""
    start = segments.starting_sanity(reasoning, self_discipline)
    potential = segments.starting_sanity(potential_reasoning, potential_self_discipline)
    for name, now, most in (
        ("reasoning", reasoning, potential_reasoning),
        ("self_discipline", self_discipline, potential_self_discipline),
    ):
        if now > most:
            raise InputError(
                name, f"A stat of {now} is above its potential of {most}. Raise the potential first."
            )
    if loss > start:
        raise InputError("loss", f"There is only {start} Sanity to lose, not {loss}.")
    at_risk = segments.risks_insanity(start, loss, floor, shock)
    steps = [
        (f"Temporary: ({reasoning} + {self_discipline}) ÷ 2, rounded down", str(start)),
        (
            f"Potential: ({potential_reasoning} + {potential_self_discipline}) ÷ 2, rounded down",
            str(potential),
        ),
        *[(f"{start} − {loss} lost", number(start - loss))] * bool(loss),
    ]
    verdict = (
        "The character may go insane."
        if at_risk
        else "That crosses neither threshold."
        if floor or shock
        else "The GM has set no threshold."
    )
    return Answer(
        {"temporary": start - loss, "potential": potential, "at_risk": at_risk},
        f"Sanity stands at {number(start - loss)}. {verdict}",
        [Steps("Step by step", steps)],
    )
