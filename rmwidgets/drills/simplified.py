"""Questions on rolls, maneuvers, OB and resistance. Every answer, right or wrong, comes from the rules."""

from ..catalog.resisting import target_step
from ..dice.exact import OPENS_HIGH
from ..dice.sources import SeededDice
from ..rules import simplified
from ..rules.base import DIFFICULTY, FLAT_RANK, most_parry, rank_bonus
from ..rules.rulebook import Rulebook
from ..telling.steps import added, roll_step
from ..terms.words import counted, number, signed, spoken
from .question import Question
from .scenes import HOUSE_RULE, hero, roll_slips, shown, staged_roll, stated

TASKS = ("climbs a wet wall", "leaps a ditch", "sneaks past a guard", "swims a millrace", "calms a horse")


def open_ended(dice: SeededDice, rules: Rulebook) -> Question:
    roll = staged_roll(dice, "both", plain=0)
    spare = dice.between(10, 90)
    stops = (
        f"is under {OPENS_HIGH}, and only a first roll can open downward"
        if roll.faces[1:]
        else "opens nothing"
    )
    return Question(
        f"{hero(dice)} {dice.pick(TASKS)}. "
        f"The next throws of the d100 would be {shown([*roll.faces, spare])}. "
        "Use only as many as the rule asks for. What is the open-ended roll?",
        roll.total,
        stated("open_ended", rules),
        [roll_step(roll, "both"), (f"{roll.faces[-1]:02} {stops}", "stop")],
        [
            *((roll.total + off, slip) for off, slip in roll_slips(roll)),
            *(
                (roll.total + off, "used a throw after the roll had already stopped")
                for off in (spare, -spare)
            ),
        ],
    )


def maneuver(dice: SeededDice, rules: Rulebook) -> Question:
    roll, difficulty = staged_roll(dice, "both", plain=10), dice.pick(list(DIFFICULTY))
    change = DIFFICULTY[difficulty]
    on_the_edge = simplified.maneuver_needs(roll.total, difficulty, rules) - dice.between(0, 1)
    bonus = on_the_edge if 0 <= on_the_edge <= 110 and dice.between(0, 1) else dice.between(10, 90, 5)
    total = rules.target_number + roll.total - simplified.maneuver_needs(bonus, difficulty, rules)
    return Question(
        f"{hero(dice)} {dice.pick(TASKS)}, with a bonus of {signed(bonus)}. The GM calls it "
        f"{spoken(difficulty).lower()} ({signed(change)}). The d100 shows {shown(roll.faces)}. "
        "What is the total?",
        total,
        stated("maneuver", rules, 0),
        [
            roll_step(roll, "both"),
            (added([("Roll", roll.total), ("bonus", bonus), ("difficulty", change)]), number(total)),
            (
                f"It takes {rules.target_number} or more",
                "succeeds" if total >= rules.target_number else "fails",
            ),
        ],
        [
            (total - change, "left out the difficulty"),
            (total - 2 * change, "gave the difficulty the wrong sign"),
            *((total + off, slip) for off, slip in roll_slips(roll)),
            (total - bonus, "left out the bonus"),
            (total + rules.attack_bonus, f"added the {signed(rules.attack_bonus)}, which only attacks get"),
        ],
    )


def ob(dice: SeededDice, rules: Rulebook) -> Question:
    ranks = dice.pick([0, 4, 8, 10, 11, 12, 15, 20, 23])
    ranks = min(ranks, rules.rank_cap) if rules.rank_rule == "outlaw" else ranks
    skill, stat = int(rank_bonus(ranks, rules)), dice.between(5, 20, 5)
    parry = min(dice.between(0, 20, 10), int(most_parry(skill + stat)))
    total = skill + stat - parry
    return Question(
        f"{hero(dice)} has {counted(ranks, 'rank')} with a spear and a stat bonus of {signed(stat)}, "
        f"and parries with {parry}. What OB is left to attack with?",
        total,
        f"{stated('ranks', rules)} A parry comes off the OB.",
        [
            (counted(ranks, "rank"), signed(skill)),
            (added([("Ranks", skill), ("stat", stat), ("parry", -parry)]), number(total)),
        ],
        [
            (
                total - skill + FLAT_RANK * ranks,
                "counted every rank in full" if ranks else "forgot the penalty for having no ranks",
            ),
            (total + parry, "forgot that a parry comes off the OB"),
            (total + 2 * parry, "added the parry, which goes to DB"),
            (total - skill + ranks, "added the ranks themselves, not their bonus"),
        ],
    )


def resistance(dice: SeededDice, rules: Rulebook) -> Question:
    defender = dice.between(1, 14)
    attacker = max(defender + dice.pick([-9, -6, -5, -3, -1, 0, 1, 2, 4, 5, 6, 11]), 1)
    gap = attacker - defender

    def target(**changes: object) -> int:
        return int(simplified.resistance_target(gap, defender, rules.but(**changes)))

    asked = f"A level {attacker} sorcerer casts a spell at {hero(dice)}, who is level {defender}."
    hint, steps = stated("resistance", rules, 1), [target_step(gap, defender, rules)]
    if rules.resist_formula:
        slips = [(target(resist_formula=""), HOUSE_RULE)]
        return Question(f"{asked} What is the target of the resistance roll?", target(), hint, steps, slips)
    swapped = target(resist_step_up=rules.resist_step_down, resist_step_down=rules.resist_step_up)
    return Question(
        f"{asked} By the {rules.method} method, what is the target of the resistance roll?",
        target(),
        hint,
        steps,
        [
            (swapped, "used the wrong side's level step"),
            (
                2 * rules.resist_base - target(),
                "moved the target the wrong way: a stronger attacker raises it",
            ),
            (
                int(simplified.resistance_target(-gap, attacker, rules)),
                "swapped the attacker and the defender",
            ),
            (rules.resist_base, "left out the difference in level"),
            *(
                (target(method=method), f"used the {method} method")
                for method in ("simple", "tiered", "original")
            ),
        ],
    )
