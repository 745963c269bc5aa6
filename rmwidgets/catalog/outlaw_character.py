"""Calculators for `outlaw`: stats, skills and grit."""

from typing import Annotated, Any

from ..dice.sources import typed_or_seeded
from ..kit.calculator import calculator
from ..kit.result import Answer, Figure, chance_figure
from ..kit.views import Distribution, Steps, Table, bars
from ..rules import outlaw
from ..rules.base import check_ranks, rank_bonus
from ..rules.rulebook import Rulebook
from ..terms.fields import Choice, Number, Numbers, Rows, Text
from ..terms.inputs import BONUS, DICE, RANKS, Level, Seeded
from ..terms.words import counted, percent, signed

QUALITY = Choice(
    "Quality",
    "Fine workmanship adds to the skill. Nothing adds more.",
    {q: signed(q) for q in outlaw.QUALITIES},
)


@calculator(
    title="Odds of a stat",
    figures={
        "chance": chance_figure("This or better"),
        "bonus": Figure("Its bonus", signed),
        "mean": Figure("Average stat"),
    },
    arrays=["target"],
)
def outlaw_stat(
    target: Annotated[int, Number("Stat", "The stat to reach or beat.", (1, outlaw.BEST_STAT))] = 102,
) -> Answer:
    """How likely a stat is, and the bonus that it gives."""
    odds = outlaw.stat_odds()
    chance = odds.at_least(target)

    def views() -> list[Any]:
        bonuses = odds.map(outlaw.stat_bonus)
        heights = {
            int(bonus): float(p) for bonus, p in zip(bonuses.values, bonuses.chances, strict=True) if p
        }
        return [
            Distribution.of("One stat", "Stat", odds, target),
            bars("Its bonus", "Bonus", "Chance", heights, percent),
        ]

    return Answer(
        {"chance": chance, "bonus": outlaw.stat_bonus(target), "mean": odds.mean()},
        lambda: f"A stat comes out at {target} or more {percent(chance)} of the time.",
        views,
    )


@calculator(
    title="Roll six stats",
    figures={name.lower(): Figure(name) for name in outlaw.STATS}
    | {"total_bonus": Figure("All bonuses", signed, minor=True)},
)
def outlaw_stats_roll(
    dice: Annotated[
        str, DICE.but(help="A d100 for each stat in turn, with any that it opens. Or press Roll.")
    ] = "",
    seed: Seeded = 1,
) -> Answer:
    """A new character's six stats and their bonuses."""
    source = typed_or_seeded(dice, seed)
    stats = {name: outlaw.roll_stat(source, full) for name, full in outlaw.STATS.items()}
    source.finish()
    rows = [
        (outlaw.STATS[n], ", ".join(f"{f:02}" for f in faces), stat, int(outlaw.stat_bonus(stat)))
        for n, (stat, faces) in stats.items()
    ]
    best = max(rows, key=lambda row: row[2])
    return Answer(
        {name.lower(): stat for name, (stat, _) in stats.items()}
        | {"total_bonus": sum(row[3] for row in rows)},
        f"The best stat is {best[0]}, at {best[2]}, for a bonus of {signed(best[3])}.",
        [Table("The stats", ["Stat", "Dice", "Value", "Bonus"], rows, {3: signed})],
    )


SKILLS = Rows(
    "Skills",
    "A new rank costs one point. The profession bonus is the GM's to give.",
    {
        "skill": Text("Skill", longest=40),
        "ranks": RANKS,
        "new_ranks": RANKS.but(label="New ranks"),
        "profession": BONUS.but(label="Profession"),
        "quality": QUALITY,
    },
    ("Skill", 0, 1, 0, 0),
    most=30,
)


@calculator(
    title="Spend development points",
    figures={"spent": Figure("Points spent"), "left": Figure("Points left")},
    uses=("rank_cap",),
)
def development(
    levels: Annotated[
        int, Number("Levels gained", f"Each brings {outlaw.POINTS_PER_LEVEL} points.", (1, 10), (1, 500))
    ] = 1,
    skills: Annotated[Any, SKILLS] = (
        ("Pistol", 6, 5, 0, 5),
        ("Riding", 3, 4, 0, 0),
        ("Native language", 4, 0, 0, 0),
    ),
    *,
    rules: Rulebook,
) -> Answer:
    """One point buys one rank, and every rank is worth the same."""
    flat = rules.but(rank_rule="outlaw")
    rows = []
    for skill, ranks, new, profession, quality in skills:
        check_ranks(ranks + new, flat, "skills")
        rows.append((skill, ranks + new, int(rank_bonus(ranks + new, flat)) + profession + quality))
    spent = sum(new for _, _, new, _, _ in skills)
    left = outlaw.points_left(spent, levels)
    return Answer(
        {"spent": spent, "left": left},
        f"The new ranks cost {counted(spent, 'point')}, which leaves {left}.",
        [Table("After training", ["Skill", "Ranks", "Total bonus"], rows, {2: signed})],
    )


@calculator(
    title="Ignoring stun",
    figures={
        "stunned": Figure("Rounds lost"),
        "ignored": Figure("Rounds ignored"),
        "left": Figure("Allowance left"),
    },
)
def ignore_stun(
    level: Level = 3,
    stuns: Annotated[
        Any,
        Numbers(
            "Stun from each wound",
            "Rounds of stun, in the order that they come in one fight.",
            (0, 100),
            50,
            "such as 2 3",
        ),
    ] = (2, 3),
) -> Answer:
    """In each fight, a character shrugs off as many rounds of stun as their level."""
    left, steps = level, []
    for wound, stun in enumerate(stuns, 1):
        ignored = int(outlaw.stun_ignored(stun, left))
        left -= ignored
        steps.append(
            (f"Wound {wound}: {stun} of stun, {ignored} ignored", f"{counted(stun - ignored, 'round')} lost")
        )
    lost = sum(stuns) - (level - left)
    return Answer(
        {"stunned": lost, "ignored": level - left, "left": left},
        f"Of {counted(sum(stuns), 'round')} of stun, a level {level} character suffers {lost}.",
        [Steps("Wound by wound", steps)],
    )
