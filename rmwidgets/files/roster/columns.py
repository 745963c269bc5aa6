"""What each of a roster's columns holds, going by its header and then by its cells."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...rules.fighter import OTHER_ATTACKS
from ...terms.errors import InputError
from ..rows import Row
from . import stat_block

SLOTS = {
    "melee": "mel|melee|hth|close",
    "missile": "msle|msl|mis|miss|missile|ranged|thrown",
    "1": "primary|main|first|1st",
    "2": "secondary|second|2nd",
    "3": "tertiary|third|3rd",
}
SLOT = "(?:" + "|".join(SLOTS.values()) + r"|\d)"
OB = r"(weapon|wpn|attack|total)?\d?(obs?|off(en[cs]e|ensive)(bonus)?|(attack|atk|weapon)\d?bonus)"
HITS = "(hits|hp|hitpoints|hitpts|health)"
CURRENT = "(current|curr?|remaining|left|now)"
ROUNDS = "(rounds?|rnds?|rds?)"
ARM = "(weapons?|wpn|weap|attack|atk|att)"
# Headers are matched in lower case, without spaces or punctuation.
SPELLINGS = {
    "name": r"(character|char|fighter|creature|monster|npc|pc|combatant)?names?"
    r"|character|fighter|creature|monster|combatant|npc|who",
    "side": r"side|team|faction|group|party",
    "level": r"level|lvl|lev|lv",
    "hits": rf"(max|maximum|total|full|concussion|base)?{HITS}(max|maximum|total)?",
    "current_hits": rf"{CURRENT}(concussion)?{HITS}|{HITS}{CURRENT}|current|remaining",
    "at": r"at(db)?|armou?r(type)?(db)?",
    "db": r"(total)?db|def(en[cs]e|ensive|encive)?(bonus)?",
    "ob": rf"{SLOT}{{0,2}}{OB}{SLOT}{{0,2}}",
    "size": rf"{SLOT}?({ARM}|ob)?\d?size{SLOT}?",
    "count": r"count|number|qty|quantity|howmany",
    "ranks": r"(weapon|skill)?(ranks?|boxes)",
    "parry": r"parry",
    "attacks": r"(no|num|number)?(of)?attacks(perround|round)?",
    "initiative": r"init(iative)?(bonus|score)?",
    "speed": r"(weapon|wpn)?speed",
    "fumble_range": r"fumble(range)?",
    "fate_points": r"fate(points?|pts)?|fp",
    "resist": r"resist(ance)?(bonus)?|rr(bonus)?",
    "taken": rf"(damage|dmg|{HITS})?taken|{HITS}lost|lost{HITS}",
    "stun": rf"({ROUNDS}(of)?)?stun(s|ned)?{ROUNDS}?",
    "bleed": rf"bleed(s|ing)?((per)?{ROUNDS})?|{HITS}(per)?{ROUNDS}",
    "penalty": r"(wound|injury)?penalt(y|ies)",
    "held": rf"{ROUNDS}?held{ROUNDS}?",
    "is_party": r"isparty",
    "missile": r"ismissile",
    "other_attacks": r"otherattacks",
    "weapon": rf"{SLOT}?(ob\d?)?{ARM}{SLOT}?(name|type)?\d?|ob\d?(name|type|w)\d?|w\d|melee|missile|ranged",
}
# The fields that an export does not head with their own names.
EXPORT_HEADERS = {
    "taken": "damage taken",
    "stun": "stun rounds",
    "bleed": "bleeding",
    "penalty": "wound penalty",
    "held": "held rounds",
    "weapon": "attack name",
    "missile": "is missile",
    "other_attacks": "other attacks",
    "is_party": "is party",
}
PER_ATTACK = ("ob", "weapon", "size")
# Headers that are ignored if a more specific one gives the same field.
WEAK = re.compile(
    r"armou?r|character|creature|monster|npc|group|party|number|size|speed"
    r"|taken|stun|stunned|bleed|penalty|held|current|remaining"
)
BODY_HEADER = re.compile(r"(sub)?race|species|ancestry|kin(dred)?|folk|(creature|monster)type|height|build")
OF_A_BESTIARY = re.compile(r"(max)?pace|baserate|msaq|(size)?crit(ical)?s?(size|type|code)?|creaturesize")
NUMBERING = "numbering"  # a column that may be counts or row numbers


class Column(NamedTuple):
    holds: str = ""  # a fighter's field, or "count". Nothing, for a column that is ignored.
    slot: str = ""  # which attack it is about: "melee", "missile" or a digit
    why: str = ""  # it is ignored, where that is not plain
    weapon: str = ""  # that an OB's header names


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.lower())


@lru_cache(maxsize=1024)
def named(header: str) -> Column:
    """ "Hits (max)" is tried whole, and then without its aside."""
    arm = re.fullmatch(r"OB\b\W*(.+?)\W*|(.+?)\W*\bOB", header[:60], re.IGNORECASE)
    if arm and (stat_block.MISSILE.search(weapon := arm[1] or arm[2]) or stat_block.ARMED.search(weapon)):
        return Column("ob", weapon=weapon)
    for text in (plain(header[:60]), plain(header[:60].partition("(")[0])):
        for holds, spelling in SPELLINGS.items():
            if re.fullmatch(spelling, text):
                return Column(holds, _slot(text) if holds in PER_ATTACK else "")
    return Column()


def _slot(text: str) -> str:
    slots = [slot for slot, words in SLOTS.items() if re.search(words, text)]
    return "".join(slots) + "".join(re.findall(r"\d", text)) * (not set(slots) & set("123"))


def header_score(cells: list[str]) -> int:
    """A fighter's row has numbers where a header has words."""
    if sum(cell[:1].isdigit() for cell in cells) * 3 > len(cells):
        return 0
    known = len({named(cell).holds for cell in cells} - {""})
    return known if known >= 2 else 0


def columns_of(header: Row, above: Row | None, rows: Sequence[Row]) -> list[Column]:
    titles = [plain(cell) for cell in header.cells]
    cells = [
        [row.cell(n) for row in rows if not stat_block.is_blank(row.cell(n))] for n in range(len(titles))
    ]
    columns = [_under_group(named(cell), n, above) for n, cell in enumerate(header.cells)]
    columns = _resolve_hits(_by_their_cells(columns, titles, cells), titles)
    strong = {each.holds for each, title in zip(columns, titles, strict=True) if not WEAK.fullmatch(title)}
    bestiary = _is_a_bestiary(columns, titles, cells)
    for n, (column, title) in enumerate(zip(columns, titles, strict=True)):
        if WEAK.fullmatch(title) and column.holds in strong:
            columns[n] = Column()
        elif title in ("size", "speed") and bestiary or _is_body_size(columns, titles, n):
            columns[n] = Column(why=f"as the creature's own {title}, and not its weapon's")
        elif column.holds == "ob" and sum(each.holds == "ob" for each in columns[:n]) > OTHER_ATTACKS.most:
            columns[n] = Column(why=f"as a fighter has at most {OTHER_ATTACKS.most + 1} attacks")
        elif title == "number":
            columns[n] = _count_or_numbering(
                cells[n], before_name=all(c.holds != "name" for c in columns[:n])
            )
    return columns


def is_export_header(header: Row) -> bool:
    return {title for name, title in EXPORT_HEADERS.items() if name != "is_party"} <= set(header.cells)


def _resolve_hits(columns: list[Column], titles: list[str]) -> list[Column]:
    """Beside "Max hits", a plain "Hits" is the current hits. With no maximum, the current hits serve."""
    hits_titles = [title for column, title in zip(columns, titles, strict=True) if column.holds == "hits"]
    has_maximum = any("max" in title for title in hits_titles)
    resolved = list(columns)
    for index, (column, title) in enumerate(zip(columns, titles, strict=True)):
        if has_maximum and re.fullmatch(HITS, title):
            resolved[index] = Column("current_hits")
        elif column.holds == "current_hits" and not hits_titles:
            resolved[index] = Column("hits")
    return resolved


def _is_body_size(columns: list[Column], titles: list[str], index: int) -> bool:
    """On a sheet that describes bodies, a plain "Size" is the weapon's only directly after a weapon or OB."""
    follows_attack = index > 0 and columns[index - 1].holds in ("ob", "weapon")
    return titles[index] == "size" and not follows_attack and any(map(BODY_HEADER.fullmatch, titles))


def _under_group(column: Column, index: int, above: Row | None) -> Column:
    """A header of two rows can say "Melee" over one "Weapon" and "OB", and "Missile" over the next."""
    if not above or column.holds not in PER_ATTACK or column.slot:
        return column
    group = next((plain(cell) for cell in reversed(above.cells[: index + 1]) if cell), "")
    return column._replace(slot=_slot(group)) if re.fullmatch(rf"{SLOT}{ARM}?s?", group) else column


def _by_their_cells(columns: list[Column], titles: list[str], cells: list[list[str]]) -> list[Column]:
    """ "Attacks" or "Missile" may head OBs, weapons, a count or a yes or no."""
    has_ob = {each.slot for each in columns if each.holds == "ob"}
    found = list(columns)
    for n, (column, title) in enumerate(zip(columns, titles, strict=True)):
        if not cells[n] or not re.fullmatch(
            rf"{SLOT}?(attacks?|atk)\d?|melee|missile|ranged|weapons?", title
        ):
            continue
        numbers = sum(bool(re.search(r"\d", cell)) for cell in cells[n]) * 2 > len(cells[n])
        bare = sum(bool(re.fullmatch(r"[\d.,]+", cell)) for cell in cells[n]) * 2 > len(cells[n])
        if column.slot == "missile" and {cell.lower() for cell in cells[n]} <= {"yes", "no", "true", "false"}:
            found[n] = Column("missile")
        elif title == "attacks" and bare:
            continue
        elif numbers and (
            not has_ob
            or "weapon" not in title
            and (column.slot or "?") not in has_ob
            and (column.slot or not bare)
        ):
            found[n] = Column("ob", column.slot)
        else:
            found[n] = Column() if bare else Column("weapon", column.slot)
    return found


def _is_a_bestiary(columns: list[Column], titles: list[str], cells: list[list[str]]) -> bool:
    """It gives paces, or puts each attack's size with the attack."""
    for column, title, texts in zip(columns, titles, cells, strict=True):
        if OF_A_BESTIARY.fullmatch(title):
            return True
        if title == "speed" and sum(text[0].isalpha() for text in texts) * 2 > len(texts):
            return True
        if column.holds == "ob" and any(map(_gives_a_size, texts)):
            return True
    return False


def _gives_a_size(cell: str) -> bool:
    try:
        return any(each.size for each in stat_block.attacks(cell)[0])
    except InputError:
        return False


def _count_or_numbering(cells: list[str], before_name: bool) -> Column:
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"#?(\d{1,6})(\.0*)?", cell))]
    if len(numbers) < 2:
        return Column("count")
    in_a_run = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    if in_a_run and len(numbers) >= 5:
        return Column(why="as row numbers")
    steps = zip(numbers, numbers[1:], strict=False)
    counts_up = all(after == before + 1 or after == 1 < before for before, after in steps)
    all_differ = len(set(numbers)) == len(numbers) and (before_name or numbers == sorted(numbers))
    doubtful = in_a_run or counts_up and len(numbers) > 2 or all_differ and len(numbers) > 2
    return Column(NUMBERING if doubtful else "count")
