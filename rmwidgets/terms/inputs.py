"""The inputs that many calculators share, as types to annotate a function with."""

from dataclasses import dataclass
from typing import Annotated, Any

from .fields import Choice, Faces, Number, Seed, options
from .glossary import GLOSSARY

ARMOR = {
    1: "Skin",
    2: "Robes",
    3: "Light Hide",
    4: "Heavy Hide",
    5: "Leather Jerkin",
    6: "Leather Coat",
    7: "Reinforced Leather Coat",
    8: "Reinforced Full-Length Coat",
    9: "Leather Breastplate",
    10: "Leather Breastplate and Greaves",
    11: "Half-Hide Plate",
    12: "Full-Hide Plate",
    13: "Chain Shirt",
    14: "Chain Shirt and Greaves",
    15: "Full Chain",
    16: "Chain Hauberk",
    17: "Metal Breastplate",
    18: "Metal Breastplate and Greaves",
    19: "Half Plate",
    20: "Full Plate",
}
SIZES = ("tiny", "small", "medium", "large", "huge")


@dataclass(frozen=True, eq=False)
class D100(Number):
    """A roll, typed as it is read from the dice."""

    def check(self, name: str, value: Any) -> Any:
        return super().check(name, 100 if str(value).strip() == "00" else value)


def term(
    name: str, usual: tuple[int, int], legal: tuple[int, int] | None = None, stride: int | None = None
) -> Number:
    """A number whose label and help come from the glossary."""
    return Number(name, GLOSSARY[name], usual, legal, stride=stride)


OB = term("OB", (0, 200), (-200, 500), 5)
DB = term("DB", (0, 150), (-100, 500), 5)
AT = term("AT", (1, 20)).but(names=ARMOR)
LEVEL_GAP = term("Level gap", (-20, 20), (-499, 499))
LEVEL = term("Level", (1, 30), (1, 500))
HITS = term("Hits", (1, 200), (1, 2000), 5)
BONUS = term("Bonus", (-25, 150), (-200, 500), 5)
MODIFIER = term("Modifier", (-50, 50), (-200, 200), 5)
PARRY = term("Parry", (0, 100), (0, 500), 5)
RANKS = term("Rank", (0, 40), (0, 100)).but(label="Ranks")
FUMBLE_RANGE = term("Fumble range", (1, 10), (0, 80))
INITIATIVE = term("Initiative", (-20, 150), (-200, 500), 5)
SPEED = term("Weapon speed", (0, 100), (0, 200), 10)
FATE_POINTS = term("Fate point", (0, 5), (0, 50)).but(label="Fate points")
SIZE = Choice("Weapon size", GLOSSARY["Weapon size"], options(SIZES))
SEED = Seed("Seed", GLOSSARY["Seed"])
DICE = Faces(
    "Your dice", "Type them as they fell, each d100 as one number. Or press Roll.", example="such as 97 42"
)

Ob = Annotated[int, OB]
Db = Annotated[int, DB]
At = Annotated[int, AT]
LevelGap = Annotated[int, LEVEL_GAP]
Level = Annotated[int, LEVEL]
Hits = Annotated[int, HITS]
Bonus = Annotated[int, BONUS]
Parry = Annotated[int, PARRY]
Ranks = Annotated[int, RANKS]
FumbleRange = Annotated[int, FUMBLE_RANGE]
Size = Annotated[str, SIZE]
Typed = Annotated[str, DICE]
Seeded = Annotated[int, SEED]

# A user's function that calls an input by one of these names needs no annotation.
BY_NAME = {
    "ob": OB,
    "db": DB,
    "at": AT,
    "level_gap": LEVEL_GAP,
    "level": LEVEL,
    "hits": HITS,
    "bonus": BONUS,
    "parry": PARRY,
    "ranks": RANKS,
    "size": SIZE,
}
