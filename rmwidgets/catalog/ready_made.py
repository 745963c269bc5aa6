"""Characters and foes of our own, to start from."""

from ..rules.character import Character
from ..rules.fighter import Fighter

CHARACTERS = (
    Character(
        "Hedda",
        "A caravan guard who stands her ground.",
        4,
        75,
        14,
        30,
        "Broadsword",
        80,
        "medium",
        10,
        5,
        (("Riding", 45), ("Climbing", 25), ("Perception", 35)),
    ),
    Character(
        "Osric",
        "A woodcutter with one good answer to most things.",
        4,
        90,
        9,
        15,
        "Battle axe",
        85,
        "large",
        10,
        10,
        (("Climbing", 55), ("Swimming", 40), ("Tracking", 30)),
    ),
    Character(
        "Wren",
        "A burglar who would rather not be there.",
        4,
        45,
        5,
        50,
        "Short sword",
        65,
        "small",
        8,
        5,
        (("Stalking", 75), ("Picking locks", 65), ("Climbing", 70)),
    ),
    Character(
        "Talan",
        "A hunter who sees it coming.",
        4,
        55,
        6,
        30,
        "Long bow",
        75,
        "medium",
        9,
        10,
        (("Tracking", 70), ("Perception", 65), ("Stalking", 50)),
    ),
    Character(
        "Mirel",
        "A healer with a heavy stick and a strong will.",
        4,
        50,
        2,
        35,
        "Quarterstaff",
        55,
        "small",
        6,
        30,
        (("First aid", 75), ("Herb lore", 65), ("Persuasion", 50)),
    ),
)
FOES = (
    Fighter("Goblin", "Foes", 1, 25, 5, 25, 40, "small", 4),
    Fighter("Bandit", "Foes", 2, 45, 6, 20, 55, "medium", 6),
    Fighter("Orc", "Foes", 3, 60, 8, 25, 65, "medium", 7),
    Fighter("Wolf", "Foes", 3, 70, 3, 35, 60, "small", 7),
    Fighter("Ogre", "Foes", 7, 160, 4, 10, 95, "large", 10),
    Fighter("Cave troll", "Foes", 10, 240, 11, 10, 115, "huge", 12),
)
READY = {fighter.name: fighter for fighter in (*(each.fighter() for each in CHARACTERS), *FOES)}


def several(fighter: Fighter, count: int) -> tuple[Fighter, ...]:
    return tuple(fighter.but(name=f"{fighter.name[:70]} {n}") for n in range(1, count + 1))


PARTY = tuple(READY[name] for name in ("Hedda", "Osric", "Wren", "Talan"))
AMBUSH = (*PARTY, *several(READY["Orc"], 3), READY["Ogre"])
SKIRMISH = (READY["Hedda"], READY["Orc"])
ENCOUNTERS = {
    "Hedda and an orc": SKIRMISH,
    "Bandits on the road": (*PARTY, *several(READY["Bandit"], 4)),
    "An ogre and three orcs": AMBUSH,
    "A cave troll": (*PARTY, READY["Mirel"], READY["Cave troll"]),
}
