"""`segments`, `zerker`, `outlaw` and `tnt`, in our words."""

from collections.abc import Callable

from ...dice.exact import OPENS_HIGH
from ...rules import outlaw, segments, tnt, zerker
from ...rules.base import FLAT_RANK, STUNNED_MANEUVER
from ...rules.rulebook import Rulebook
from ...terms.words import listed, signed

Stated = tuple[str, Callable[[Rulebook], list[str]]]


def _fixed(title: str, *lines: str) -> Stated:
    """A rule that no house rule touches."""
    return title, lambda _: list(lines)


def _saving_roll(rules: Rulebook) -> list[str]:
    first, second = tnt.save_target(1), tnt.save_target(2)
    return [
        "Roll 2d6. On doubles, add them and roll again. Then add the attribute.",
        f"You need {first} at level 1, and {second - first} more for each level after that. "
        f"Dice that total {'3 or 4' if rules.edition == '5.5' else '3'} always fail.",
    ]


def _trigger(rules: Rulebook) -> list[str]:
    return [
        f"A roll with two or more matching dice{' and at least one 6' * rules.needs_a_six} is a trigger.",
        "The largest set counts, and between equal sets the higher face. "
        f"Its size is the level, up to {tnt.TOP_LEVEL}.",
        "A set of ones is a fumble. Any other set is a critical.",
    ]


def _sharp_shooting(rules: Rulebook) -> list[str]:
    success = outlaw.called_shot_on(rules)
    return [
        f"Prepare for {outlaw.ROUNDS_TO_AIM} rounds, against a target who is unaware and nearly still.",
        f"Roll open-ended and add the skill. On {success} or more, add the skill to the attack and to any "
        "critical, which lands on the body part that you chose.",
        f"On {rules.sharp_failure} or less there is no shot. In between, make a normal attack. "
        "Both thresholds are unverified.",
    ]


def _parry_pool(rules: Rulebook) -> list[str]:
    return [
        f"Each full {segments.RANKS_PER_ATTACK} ranks give one attack. With two or more, each is worth what "
        f"its own ranks are: {listed(segments.attack_worths(40, rules))}. Other bonuses apply to all.",
        "Up to half of each attack's OB can go into a parry pool. Leftover ranks go into it for free.",
        "Split the pool over the incoming attacks, evenly or as you like, and add it to your DB.",
    ]


def _development(rules: Rulebook) -> list[str]:
    return [
        f"Each level brings {outlaw.POINTS_PER_LEVEL} development points, and one point buys one rank.",
        f"Every rank gives +{FLAT_RANK}, up to a cap of {rules.rank_cap} ranks that the GM can lift.",
        "A profession gives its bonus in some secondary skills too, since few primary ones suit the period. "
        "A character may also have No Profession.",
        f"A well-made item adds {listed(map(signed, outlaw.QUALITIES[1:]), 'or')}, and never more.",
        f"A character starts with {outlaw.NATIVE_LANGUAGE_RANKS} ranks in their native language.",
    ]


STATED: dict[str, Stated] = {
    "segments": _fixed(
        "Initiative in segments",
        f"A round is {segments.SECONDS_PER_ROUND} seconds, and a turn is {segments.ROUNDS_PER_TURN} rounds.",
        "Roll a plain d100. Add your weapon's speed and any modifiers. The lowest total acts first.",
        f"Each later attack comes {segments.NEXT_ATTACK} after the one before, or at the end of the round "
        "if that is sooner, so none is lost. Ties land together.",
    ),
    "parry_pool": ("Attacks by ranks", _parry_pool),
    "study": _fixed(
        "Study",
        "A list takes a day for each level of each spell in it. A spell on its own takes twice its level.",
        "Multiply for magic that is not your own, as the calculator's list shows.",
        f"Each box takes {segments.PERCENT_PER_BOX}% off. Round down at the end. The GM sets a minimum.",
    ),
    "training": _fixed(
        "Training and level bonuses",
        f"A box in a skill takes a week, at {segments.HOURS_PER_DAY} hours a day. "
        f"At most {segments.SKILLS_AT_ONCE} skills can be trained at once.",
        f"A new character picks {segments.LEVEL_BONUS_PICKS} skills for level bonuses. Each gives its rate "
        "times your level, or times your boxes in that skill if those are fewer.",
    ),
    "fate": _fixed(
        "Fate points",
        "You usually gain one Fate point with each level.",
        "Spend one to re-roll a result that would kill you, or would kill someone in plain sight.",
    ),
    "casting": _fixed(
        "Casting",
        "You can cast one spell in a round, and may activate an item afterwards.",
        "You may drop a spell that you are preparing to cast an instantaneous one. "
        "That costs both spells' power points, and the rest of the round.",
    ),
    "blow_order": _fixed(
        "Initiative, highest first",
        "Roll open-ended and add your initiative score. The highest total acts first.",
        "Several attacks divide the total evenly. A left-hand weapon strikes at half of it.",
        "A spell goes off at your initiative in the round after you cast it; an instant one, "
        "in the same round.",
    ),
    "multiple_attacks": _fixed(
        "Multiple attacks",
        f"With 2 to {zerker.MOST_ATTACKS} attacks, every one of them takes "
        f"{listed(map(signed, zerker.ATTACK_PENALTIES[1:]), 'or')}.",
        f"The fumble range doubles for each attack after the first, up to {zerker.WORST_FUMBLE}. "
        "A weapon's own range counts as at least 1, so "
        f"the least for 2 to {zerker.MOST_ATTACKS} attacks is "
        f"{listed((zerker.fumble_on(0, n) for n in range(2, zerker.MOST_ATTACKS + 1)), 'or')}.",
    ),
    "two_weapons": _fixed(
        "Two weapons",
        "Each hand has its own skill, and both attack with the lower OB.",
        "A parry comes off both hands, and counts once toward DB.",
        f"The left hand then takes {signed(zerker.WRONG_HAND)}, unless you are ambidextrous.",
        "For extra swings, count those of both hands, less one, as multiple attacks.",
    ),
    "parrying_weapon": _fixed(
        "Parrying weapons",
        f"A parrying weapon adds {zerker.PARRYING_WEAPON} to DB. Two add no more than one.",
        f"With all your OB in parry it adds {zerker.FULL_PARRYING_WEAPON} instead, and cannot attack.",
    ),
    "items": _fixed(
        "DB from items",
        f"Bonuses on real armor add up, with one item in each slot: {listed(zerker.ARMOR_SLOTS)}.",
        "Of all other items only the best counts, except for rare ones that are said to stack.",
    ),
    "missiles": _fixed(
        "Aiming and crossbows",
        "While you aim, a quarter of your Quickness bonus and parry counts toward DB. You cannot tumble "
        "out of the way, and you move at a twelfth of your base rate.",
        "The first shot after aiming takes no penalty for multiple attacks, "
        "but its fumble range still grows.",
        "A light crossbow shoots once a round, and a heavy one every second round.",
    ),
    "mounts": _fixed(
        "Mounts",
        "Moving in a fight takes a Riding maneuver. If it fails, you lose the attack.",
        f"A rider takes no penalty for moving, and a charging lance gets {signed(zerker.CHARGING_LANCE)}.",
        "A stunned rider makes a Riding maneuver or falls. More stun makes it harder, "
        f"and that difficulty stands in for the usual {signed(STUNNED_MANEUVER)} when stunned.",
    ),
    "stats": _fixed(
        "Stats",
        f"Roll d100 for each of {listed(outlaw.STATS.values())}.",
        f"On {OPENS_HIGH} to 100, add one more roll, which is open-ended both ways.",
        f"Keep the result within 1 to {outlaw.BEST_STAT}.",
    ),
    "development": ("Skills", _development),
    "shots": _fixed(
        "Shots",
        "The first shot of a round is at full OB. "
        f"The next take {listed(map(signed, outlaw.shot_penalties(4)[1:]))}.",
        "Or declare a split of your OB among the shots, and take no penalty.",
        "A Peacemaker fires {peacemaker} shots a round, and a Winchester {winchester}.".format(
            **outlaw.GUN_SHOTS
        ),
    ),
    "quick_draw": _fixed(
        "Quick Draw",
        "Both roll open-ended and add their skill. The higher total draws first.",
        f"The shots still land together, unless the lead is {outlaw.CLEAR_LEAD} or more.",
    ),
    "sharp_shooting": ("Sharp Shooting", _sharp_shooting),
    "saving_roll": ("Saving rolls", _saving_roll),
    "trigger": ("Criticals and fumbles", _trigger),
    "failed_save": _fixed(
        "On a failed save",
        *(
            f"Level {n}: a critical's victim {tnt.CRITICALS[n]}. A fumbler {tnt.FUMBLES[n]}."
            for n in tnt.CRITICALS
        ),
    ),
    "exchange": _fixed(
        "An exchange",
        "Each side rolls its d6s and adds its adds. The loser takes the margin, less armor.",
        "A monster's rating is also its CON, unless the GM sets another.",
        "Every 6 is a point of spite: the least that the other side takes, "
        "whoever won and whatever the armor.",
        "A critical adds its level as spite, and its victim saves on CON at that level. "
        "After a fumble, the roller saves on LK.",
        "All spite taken is taken again every round, from the next.",
    ),
}
