"""Questions on `tnt`, `segments`, `outlaw` and `zerker`."""

from collections import Counter

from ..catalog.segments_combat import pool_steps
from ..catalog.segments_study import REALMS, study_steps
from ..catalog.zerker_attacks import two_weapon_steps
from ..dice.exact import OPENS_HIGH
from ..dice.sources import SeededDice, TypedDice
from ..rules import outlaw, segments, tnt, zerker
from ..rules.base import past_the_cap, rank_bonus
from ..rules.rulebook import Rulebook
from ..telling.stated import STATED
from ..telling.steps import added, faces_text
from ..terms.words import counted, listed, number, signed
from .question import Question
from .scenes import hero, roll_slips, shown, staged_roll


def critical(dice: SeededDice, rules: Rulebook) -> Question:
    faces = [dice.between(1, 6)] * dice.pick([1, 2, 2, 3, 4, 7]) + dice.roll(dice.between(2, 4), 6).tolist()
    faces.sort()
    found, alone = tnt.trigger(faces, rules), tnt.trigger(faces, rules.but(needs_a_six=False))
    sizes = Counter(faces).values()
    kind = f"a level {found.level} {'fumble' if found.fumble else 'critical'}" if found else "no trigger"
    return Question(
        f"{hero(dice)}'s combat dice show {', '.join(map(str, faces))}. "
        "What level is the critical or fumble? If none, say 0.",
        found.level if found else 0,
        " ".join(STATED["trigger"][1](rules)[:2]),
        [
            (
                f"The largest set has {counted(max(sizes), 'die', 'dice')}, "
                f"with {counted(faces.count(6), 'six', 'sixes')} in the roll",
                kind,
            )
        ],
        [
            (alone.level if alone else 0, "forgot that the roll needs a 6"),
            (max(sizes), f"went past level {tnt.TOP_LEVEL}" if found else "counted a single die as a set"),
            (
                sum(size for size in sizes if size > 1),
                "added the sets together, where only the largest counts",
            ),
            *([(found.face, "gave the face of the set, where its size is the level")] if found else []),
        ],
    )


def saving_roll(dice: SeededDice, rules: Rulebook) -> Question:
    attribute, level = dice.between(8, 18), dice.between(1, 3)
    last = dice.between(1, 6)
    faces = [face for _ in range(dice.pick([0, 1, 1, 2])) for face in [dice.between(1, 6)] * 2]
    faces += [last, dice.pick([face for face in range(1, 7) if face != last])]
    save = tnt.roll_save(TypedDice(faces_text(faces)), attribute, level, rules)
    total = sum(save.faces) + attribute
    pairs = ", then ".join(f"{a} and {b}" for a, b in zip(faces[::2], faces[1::2], strict=True))
    return Question(
        f"{hero(dice)} makes a level {level} saving roll on CON {attribute}. The dice show {pairs}. "
        "What is the total?",
        total,
        STATED["saving_roll"][1](rules)[0],
        [
            (f"{faces_text(faces)} + CON {attribute}", str(total)),
            (f"Level {level} takes {tnt.save_target(level)}", "made" if save.made else "failed"),
        ],
        [
            (total - attribute, "left out the attribute"),
            (sum(faces[:2]) + attribute, "stopped at the doubles, which add and roll on"),
            (sum(faces[-2:]) + attribute, "threw the doubles away, where they add"),
            (tnt.save_target(level), "gave the target, not the total"),
        ],
    )


def study(dice: SeededDice, rules: Rulebook) -> Question:
    first = dice.between(1, 11)
    last, boxes, realm = (
        first + dice.pick([0, 2, 3, 4]),
        dice.between(0, 8),
        dice.pick(["own", "own", "other_base", "prosaic"]),
    )
    lone = first == last
    base = segments.spell_days(first) if lone else segments.list_days(first, last)
    what = f"a single level {first} spell" if lone else f"levels {first} to {last} of a list"
    days = segments.study_days(base, boxes, realm)
    return Question(
        f"{hero(dice)} studies {what}, with {counted(boxes, 'box', 'boxes')}. Kind of list: "
        f"{REALMS[realm].lower()}. How many days?",
        days,
        "A list takes the sum of its levels, and a lone spell twice its level. "
        f"Each box takes {segments.PERCENT_PER_BOX}% off. Round down last.",
        study_steps(
            f"Twice level {first}" if lone else faces_text(range(first, last + 1)), base, boxes, realm
        ),
        [
            (segments.study_days(base, 0, realm), "left out the boxes"),
            (segments.study_days(base, boxes, "own"), "left out the kind of list"),
            (
                segments.study_days(base - first, boxes, realm),
                "forgot to double the level" if lone else "left out the first level",
            ),
            (days + 1, "rounded up"),
        ],
    )


def parry_pool(dice: SeededDice, rules: Rulebook) -> Question:
    ranks, db, incoming = dice.pick([20, 24, 29, 30, 34, 39]), dice.between(30, 80, 5), dice.between(1, 3)
    _, pool, steps = pool_steps(ranks, 0, 50, rules)
    leftover = segments.leftover_parry(ranks, rules)
    return Question(
        f"{hero(dice)} has {ranks} ranks and DB {db}, and parries with half of every attack."
        f"{past_the_cap(ranks, rules)} The pool is split "
        f"evenly against {counted(incoming, 'attack')}. What is the DB against each?",
        db + pool // incoming,
        f"The attacks are worth {listed(segments.attack_worths(ranks, rules))}, "
        f"and the leftover ranks {leftover}. "
        "Pool half of each attack and all of the leftover. Divide the pool, and add the DB.",
        [*steps, (f"DB {db} + {pool} ÷ {incoming}, rounded down", str(db + pool // incoming))],
        [
            (db + (pool - leftover) // incoming, "left the leftover ranks out of the pool"),
            (db + pool, "used the whole pool against each attack"),
            (db - (-pool // incoming), "rounded up"),
            (pool // incoming, "left out the usual DB"),
            (
                db + int(rank_bonus(ranks, rules)) // 2 // incoming,
                "halved the whole rank bonus, where leftover ranks count in full",
            ),
        ],
    )


def shots(dice: SeededDice, rules: Rulebook) -> Question:
    ob, gun = dice.between(40, 100, 5), dice.pick(["winchester", "winchester", "peacemaker"])
    shot = dice.between(1, outlaw.GUN_SHOTS[gun])
    penalties = outlaw.shot_penalties(shot)
    return Question(
        f"{hero(dice)} has OB {ob} with a {gun.title()}, and fires on without declaring a split. "
        f"What is the OB of shot {shot}?",
        ob + penalties[-1],
        "The first shot is at full OB. "
        f"Each later one takes {signed(outlaw.SHOT_STEP)} times its own number.",
        [
            (f"Shot {shot} takes", signed(penalties[-1])),
            (added([("OB", ob), ("", penalties[-1])]), number(ob + penalties[-1])),
        ],
        [
            (ob + outlaw.SHOT_STEP * (shot - 1), "counted only the shots before this one"),
            (ob + outlaw.SHOT_STEP * shot, "penalized the first shot"),
            (ob + sum(penalties), "added up the penalties of all the shots"),
            (ob // shot, "split the OB, which must be declared first"),
        ],
    )


def stat(dice: SeededDice, rules: Rulebook) -> Question:
    first, extra, name = (
        dice.between(OPENS_HIGH, 100),
        staged_roll(dice, "both", 2),
        dice.pick(list(outlaw.STATS.values())),
    )
    value, faces = outlaw.roll_stat(TypedDice(faces_text([first, *extra.faces])), name)
    raw = first + extra.total
    return Question(
        f"{hero(dice)} is rolled up for Outlaw. For {name} the d100 shows {shown(faces)}. What is the stat?",
        value,
        f"On {OPENS_HIGH} to 100, add one roll that is open-ended both ways. "
        f"Keep the result within 1 to {outlaw.BEST_STAT}.",
        [
            (f"{first}, and an open-ended roll of {number(extra.total)}", number(raw)),
            (f"Kept within 1 to {outlaw.BEST_STAT}", str(value)),
        ],
        [
            (raw, f"forgot that a stat stays within 1 to {outlaw.BEST_STAT}"),
            (first, "stopped at the first roll"),
            *((outlaw.kept_stat(raw + off), slip) for off, slip in roll_slips(extra)),
            (100, f"capped the stat at 100, where it can reach {outlaw.BEST_STAT}"),
        ],
    )


def two_weapons(dice: SeededDice, rules: Rulebook) -> Question:
    right, left = dice.between(65, 100, 5), dice.between(40, 60, 5)
    parry, ambidextrous, hand = dice.between(0, 40, 10), not dice.between(0, 3), dice.pick(["right", "left"])

    def ob(lower: int = left, held: int = parry, gifted: bool = ambidextrous) -> int:
        return getattr(zerker.two_weapons(right, lower, held, gifted), hand)

    return Question(
        f"{hero(dice)}{', who is ambidextrous,' * ambidextrous} has OB {right} with the right hand "
        f"and {left} with the left, "
        f"fights with both, and parries with {parry}. What OB does the {hand} hand attack at?",
        ob(),
        "Both hands use the lower OB, and both pay the parry. "
        f"The left then takes {signed(zerker.WRONG_HAND)}, unless ambidextrous.",
        two_weapon_steps(right, left, parry, zerker.two_weapons(right, left, parry, ambidextrous)),
        [
            (
                ob(gifted=not ambidextrous),
                "gave the wrong-hand penalty to someone ambidextrous"
                if ambidextrous
                else "forgot the wrong-hand penalty",
            ),
            (ob(held=0), "forgot that the parry comes off both hands"),
            (ob(lower=right), "used the better hand's OB"),
            (ob(held=parry // 2), "shared the parry between the hands, where each pays all of it"),
        ],
    )


def multiple_attacks(dice: SeededDice, rules: Rulebook) -> Question:
    attacks, usual = dice.between(2, zerker.MOST_ATTACKS), dice.pick([1, 2, 3, 3, 4, 5, 8])
    slips_on, factor = int(zerker.fumble_on(usual, attacks)), int(zerker.fumble_on(1, attacks))
    return Question(
        f"{hero(dice)}'s weapon has a fumble range of {usual}. With {attacks} attacks in a round, "
        "what is the highest roll in the fumble range?",
        slips_on,
        f"The range doubles for each attack after the first, up to {zerker.WORST_FUMBLE}.",
        [
            (f"{attacks} attacks multiply the range by", str(factor)),
            (f"{usual} × {factor}, at most {zerker.WORST_FUMBLE}", str(slips_on)),
        ],
        [
            (usual * factor, f"went past the most that it can be, {zerker.WORST_FUMBLE}"),
            (usual * attacks, "multiplied by the number of attacks, where the range doubles each time"),
            (zerker.fumble_on(usual, attacks + 1), "doubled once too often"),
            (usual, "left the range as it was"),
        ],
    )
