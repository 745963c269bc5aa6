"""A stat block's cell: numbers, with words and asides around them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...rules.fighter import WEAPON
from ...terms.errors import InputError, quoted
from ...terms.inputs import SIZES

TOKEN = re.compile(
    r"""(?P<name>"(?:[^"]|"")*")
    | (?P<aside>\([^()]*\)|\[[^\[\]]*\]|\b\d+\ ?[x×]\b|\b[x×]\d+\b|\b\d+d\d+(?:[+-]\d+)?)
    | (?P<timing>(?i:\b(?:[ns\d]/|(?:next|same)\ )r(?:n?d|ound)\b\.?))
    | (?P<percent>(?:(?<!\w)[+−–-])?\d+\ ?%)
    | (?P<hands>\b[12]-?[Hh](?:and(?:ed)?)?(?=\ [^\W\d]{3}))
    | (?P<number>(?:(?<!\w)[+−–-])?\d+(?:[.,]0{1,2}(?!\d))?)
    | (?P<between>[/;&|\n]|,(?!\d)|(?<!\d),|\b(?:or|and)\b|(?<=\ )\+(?=\ ))
    | (?P<word>[^\W\d_]+(?:['’-][^\W\d_]+)*\.?)
    | (?P<mark>[\s:*†‡§«»‹›<>←→√✓✔!^@=~])
    | (?P<other>.)""",
    re.VERBOSE,
)
DASHES = re.compile(r"[-–—−]+")
BLANK = re.compile(r"[-–—−]*|none|n/?a|nil|\+?0* ?(?:x{2,}|-{2,})", re.IGNORECASE)
SIZE_WORDS = {word: size for size in SIZES for word in (size, size[0])} | {"med": "medium", "lg": "large"}
KIND_WORDS = {"melee": False, "missile": True, "ranged": True}
# A creature's codes have a capital and a weapon's have none: "Cl" is a claw, and "cl" a club.
CREATURE_CODES = {
    **{"Ba": "Bash", "Bi": "Bite", "Cl": "Claw", "Cr": "Crush", "Gr": "Grapple", "Ho": "Horn"},
    **{"Pi": "Pincer", "Ra": "Ram", "St": "Sting", "Ti": "Tiny attack", "Ts": "Trample", "We": "Weapon"},
}
WEAPON_CODES = {
    **{"ba": "Battle axe", "bo": "Bola", "bs": "Broadsword", "cl": "Club", "da": "Dagger", "fa": "Falchion"},
    **{"fl": "Flail", "ha": "Hand axe", "hb": "Halberd", "ja": "Javelin", "ls": "Long sword", "ma": "Mace"},
    **{"mg": "Main gauche", "ml": "Lance", "ms": "Morning star", "pa": "Pole arm", "qs": "Quarterstaff"},
    **{"ra": "Rapier", "sc": "Scimitar", "sp": "Spear", "ss": "Short sword", "th": "Two-hand sword"},
    **{"ths": "Two-hand sword", "wh": "War hammer", "wm": "War mattock", "wp": "Whip", "sl": "Sling"},
    **{"cb": "Crossbow", "cp": "Composite bow", "lb": "Long bow", "sb": "Short bow", "ts": "Thrown star"},
    **{"lbo": "Long bow", "sbo": "Short bow"},
    **{"hcb": "Heavy crossbow", "lcb": "Light crossbow", "hxb": "Heavy crossbow", "lxb": "Light crossbow"},
}
MISSILE = re.compile(
    r"\b((cross|long|short|x)?bow|arrow|\w*bolt|sling|bola|javelin|shuriken|dart|throw(n|ing)|arbalest"
    r"|(shot|blow|hand)?gun|pistol|revolver|rifle|musket|carbine|derringer|winchester|peacemaker)s?\b",
    re.IGNORECASE,
)
ARMED = re.compile(r"sword|axe|dagger|knife|mace|club|spear|hammer|staff|flail|bite|claw|horn", re.IGNORECASE)
COUNTED_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<name>.+?)(?:,? x|,? ?[×*]| ?[(\[][x×]) ?(?P<count>\d+)[)\]]?",
        r"(?P<name>.+?)(?: | ?[(\[])(?P<count>\d+) ?[x×][)\]]?",
        r"(?P<count>\d+) ?(?:x |× ?)(?P<name>.+)",
        r"(?P<count>[2-9]|[1-9]\d) (?P<name>[^\W\d]\D*(?:[^\W\ds]s|men))",
    )
]
LIKE = "Write one as 60, 60 L Bi or Sword 60 large, with a slash before the next."


class Token(NamedTuple):
    kind: str
    text: str


@dataclass
class Written:
    """An attack, with only what its cells say."""

    ob: str = ""
    size: str = ""
    missile: bool | None = None
    words: list[str] = field(default_factory=list)
    code: str = ""  # what its code stands for
    unused: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def is_shot(self) -> bool:
        """Going by its name."""
        return bool(MISSILE.search(f"{self.name} {self.code}"))


def is_blank(cell: str) -> bool:
    """Return whether `cell` is empty, or a placeholder for no value such as "---" or "0xx"."""
    return bool(BLANK.fullmatch(cell))


def tokens(cell: str) -> list[Token]:
    found = (Token(match.lastgroup or "", match[0]) for match in TOKEN.finditer(cell[:600]))
    return [token for token in found if token.kind not in ("mark", "timing")]


def digits(text: str) -> str:
    """A number without a spreadsheet's dressing.

    >>> digits("1.200"), digits("5,0"), digits("–5")
    ('1200', '5', '-5')
    """
    if re.fullmatch(r"[12][.,]000", text):
        raise InputError(
            "", f"{quoted(text)} could be {text[0]} or {text[0]}000. Write it with digits alone."
        )
    if re.fullmatch(r"[12][.,'\s]\d{3}", text):
        return text[0] + text[2:]
    return re.sub(r",0{1,2}$", "", text).replace("–", "-")


def lettered(cell: str) -> str:
    """A level, hits or DB, without the letter or the aside that follows it.

    >>> lettered("92F"), lettered("30s*"), lettered("25 (shield)"), lettered("5O")
    ('92', '30', '25', '5O')
    """
    found = re.fullmatch(r"([+−–-]?\d+) ?(?:[A-H]|s|hp|hits)?[*†]* ?(?:\([^\d()]*\))?", cell, re.IGNORECASE)
    return digits(found[1] if found else cell)


def split_count(cell: str) -> dict[str, str]:
    """Return the name, and the count if `cell` includes one.

    >>> split_count("Wolf (x3)"), split_count("2 x Orc"), split_count("Rex 3")
    ({'name': 'Wolf', 'count': '3'}, {'count': '2', 'name': 'Orc'}, {'name': 'Rex 3'})
    """
    matches = (pattern.fullmatch(cell[:200]) for pattern in COUNTED_NAMES)
    return next((match.groupdict() for match in matches if match), {"name": cell})


def split_hits(cell: str) -> dict[str, str]:
    """Return the hits, and the current hits if `cell` includes them.

    >>> split_hits("22/64"), split_hits("92F")
    ({'current_hits': '22', 'hits': '64'}, {'hits': '92'})
    """
    if match := re.fullmatch(r"([−–-]?\d+) ?(?:/|of|out of) ?(\d.*)", cell):
        return {"current_hits": digits(match[1]), "hits": lettered(match[2])}
    return {"hits": lettered(cell)}


def armor(cell: str, with_db: bool) -> dict[str, str]:
    """
    >>> armor("Ch/14", False), armor("8(30s)", False), armor("Plate 20/5", True)
    ({'at': '14'}, {'at': '8', 'db': '30'}, {'at': '20', 'db': '5'})
    """
    numbers, parts = [], tokens(re.sub(r"(?<=[^\W\d])-", " ", cell))
    for kind, text in parts:
        inside = lettered(text[1:-1].strip()) if kind == "aside" else ""
        if kind == "number" or re.search(r"\d", inside) or DASHES.fullmatch(inside):
            numbers.append("0" if DASHES.fullmatch(inside) else inside or digits(text))
            with_db |= kind == "aside"
    mistyped = re.search(r"\d[OoIl]|\b[OoIl]\d", cell) or any(
        kind in ("other", "percent") for kind, _ in parts
    )
    if mistyped or not 1 <= len(numbers) <= 1 + with_db:
        return {"at": cell}  # to be refused in an AT's own words
    return dict(zip(("at", "db"), numbers, strict=False))


def attacks(cell: str) -> tuple[list[Written], list[str]]:
    """The attacks in a cell, and the text that is none.

    >>> [(each.ob, each.size, each.code) for each in attacks("58 L Cl/66bs/da")[0]]
    [('58', 'large', 'Claw'), ('66', '', 'Broadsword'), ('66', '', 'Dagger')]
    """
    found: list[Written] = []
    unused = []
    for part in _split_attacks(cell):
        attack = _attack(part, cell)
        if attack.ob:
            found.append(attack)
        elif found and not attack.name and not attack.code:  # "Sling 45, small, missile"
            found[-1].size = attack.size or found[-1].size
            found[-1].missile = found[-1].missile if attack.missile is None else attack.missile
        elif found and (attack.code or attack.is_shot or ARMED.search(attack.name)):  # "66bs/da"
            attack.ob = found[-1].ob
            found.append(attack)
        else:
            unused.append(attack.name or attack.code)
        unused += attack.unused
    if len(cell) > 600 or not found and re.search(r"[1-9]", cell):
        raise _no_attack(cell)
    return found, unused


def _split_attacks(cell: str) -> list[list[Token]]:
    """Return the tokens of each attack in `cell`. Placeholders are omitted."""
    parts = [list[Token]()]
    cell_tokens = tokens("" if is_blank(cell) else cell)
    for token, following in pairwise([*cell_tokens, Token("", "")]):
        if token.kind == "between":
            parts.append([])
        elif _starts_next_attack(parts[-1], token, following):
            parts.append([token])
        else:
            parts[-1].append(token)
    return [part for part in parts if not is_blank("".join(text for _, text in part))]


def _starts_next_attack(part: list[Token], token: Token, following: Token) -> bool:
    """Detect a second OB and weapon with no separator, as in "+51 (Javelin) +38 (Bow)" or "60LBi 40SCl"."""
    if len(part) < 2 or not part[0].kind == token.kind == "number" or following.kind not in ("word", "aside"):
        return False
    is_signed = not token.text[0].isdigit()
    if is_signed == part[0].text[0].isdigit():  # the +10 of "60 Sword +10" is the weapon's bonus
        return False
    named = weapon(following.text.strip("()[]"))
    is_weapon = named.size or named.code or named.is_shot or ARMED.search(named.name)
    return bool(is_weapon) or is_signed and following.kind == "aside"


def weapon(cell: str) -> Written:
    """A cell that names a weapon, and may give its size. Any number in it is part of the name."""
    named = Written()
    for word in re.findall(r"\S+", "" if is_blank(cell) else cell):
        _take_word(named, word)
    return named


def _no_attack(cell: str) -> InputError:
    return InputError("ob", f"{quoted(cell)} is not an attack. {LIKE}")


def _attack(part: list[Token], cell: str) -> Written:
    attack = Written()
    ob_kind = "number" if any(kind == "number" for kind, _ in part) else "percent"
    for kind, text in part:
        if kind == ob_kind and not attack.ob:
            attack.ob = digits(text.rstrip(" %"))
        elif kind == "percent":
            continue  # how often the creature uses it
        elif kind == "number" and attack.code in CREATURE_CODES.values() and text.isdecimal():
            continue  # how often in a hundred the creature uses it
        elif kind == "hands":
            attack.words.append(text)
        elif kind == "name":
            attack.words.append(text[1:-1].replace('""', '"'))
        elif kind == "aside" and re.fullmatch(r".[+−-]?\d+.", text) and not attack.ob:
            attack.ob = text[1:-1]
        elif kind == "aside" and re.search(r"\d", text):
            attack.unused.append(text)
        elif kind == "aside":
            for word in text[1:-1].replace(",", " ").split():
                _take_word(attack, word)
        elif kind == "word" and (len(text) > 1 or text.lower() in SIZE_WORDS):
            _take_word(attack, text.removesuffix("."))
        else:
            raise _no_attack(cell)
    return attack


def _take_word(attack: Written, word: str) -> None:
    lower, code = word.lower(), _code(word)
    if lower in SIZE_WORDS and not attack.size:
        attack.size = SIZE_WORDS[lower]
    elif lower in KIND_WORDS:
        attack.missile = KIND_WORDS[lower]
    elif code and not attack.code and not attack.words:
        attack.code = code
        attack.size = attack.size or ("tiny" if code == CREATURE_CODES["Ti"] else "")
    elif len(word) == 3 and lower[0] in SIZE_WORDS and (word[:2].isupper() or _code(word[1:])):
        attack.size, attack.code = SIZE_WORDS[lower[0]], _code(word[1:].title()) or word[1:]
    else:
        attack.words.append(word)


def _code(word: str) -> str:
    return CREATURE_CODES.get(word) or WEAPON_CODES.get(word.lower()) or CREATURE_CODES.get(word.title(), "")


def shortened(name: str) -> str:
    return name if len(name) <= WEAPON.longest else name[: WEAPON.longest - 1] + "…"
