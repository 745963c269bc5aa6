"""One row of a roster, read as a fighter."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ...rules.fighter import IN_HAND, MOST_FIGHTERS, OTHER_ATTACKS, WOUNDS, Fighter
from ...terms.errors import InputError, quoted
from ...terms.fields import Number
from ..rows import Row, cause
from . import stat_block
from .columns import NUMBERING, PER_ATTACK, Column, plain
from .stat_block import Written, is_blank

NEEDED = ("name", "hits", "at", "db", "ob")
CONDITIONS = (*WOUNDS, "held")
FIELDS = {
    **Fighter.fields(),
    "count": Number("Count", usual=(1, MOST_FIGHTERS)),
    "current_hits": Number("Current hits", usual=(-10_000, 10_000)),
}
WHOLE_ROW = -1


class Attack(NamedTuple):
    weapon: str
    ob: int
    size: str
    missile: bool
    is_named: bool  # False if `weapon` is empty, or only the expansion of a melee weapon's code


class Line:
    """`values` has all that could be read. `doubts` says, by column, why the rest could not."""

    def __init__(
        self, row: Row, header: Row, columns: Sequence[Column], side: str, has_literal_name: bool
    ) -> None:
        self.row, self._header, self._columns = row, header, columns
        self._has_literal_name = has_literal_name
        self.values: dict[str, Any] = {}
        self.doubts: dict[int, str] = {}
        self.unused: list[str] = []
        self.fighter: Fighter | None = None
        if any(row.cells[len(columns) :]):
            self.doubts[WHOLE_ROW] = "It has more cells than the header. Does a name need quotes?"
        for index, column in enumerate(columns):
            if column.holds not in ("", NUMBERING, "other_attacks", *PER_ATTACK):
                with self._doubting(index):
                    self._read(column.holds, index)
        self._convert_current_hits()
        self._read_attacks()
        if side:
            self.values.setdefault("side", side)
        self.count = self.values.pop("count", 1)
        self._finish()

    def add_attacks(self, line: Line) -> bool:
        """Take another row's, if both can be read."""
        if not self.fighter or "ob" not in line.values or line.doubts.keys() & line._all("ob"):
            return False
        more = [tuple(line.values[name] for name in IN_HAND), *line.values.get("other_attacks", ())]
        self.values["other_attacks"] = [*self.fighter.other_attacks, *more]
        self.fighter = None
        self._finish()
        return True

    def column_of(self, name: str) -> int:
        """Where a value comes from, or should."""
        found = self._all(name) or self._all(
            {"db": "at", "other_attacks": "ob", "current_hits": "hits"}.get(name, "")
        )
        return found[0] if found else WHOLE_ROW

    def _all(self, holds: str) -> list[int]:
        return [index for index, column in enumerate(self._columns) if holds and column.holds == holds]

    @contextmanager
    def _doubting(self, index: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.doubts.setdefault(index, cause(self.row.cell(index), error.reason))

    def _read(self, name: str, index: int) -> None:
        for part, text in self._split_cell(name, index).items():
            self._set_value(part, text)

    def _split_cell(self, name: str, index: int) -> dict[str, str]:
        """Return the text of each field in the cell. One cell can give two, as "13(25)" does."""
        cell, title = self.row.sound(index), plain(self._header.cell(index))
        match name:
            case "name" if cell and not self._has_literal_name:
                return stat_block.split_count(cell)
            case "name" | "side":
                return {name: cell} if cell else {}
            case _ if is_blank(cell) or name in CONDITIONS and cell.lower() in ("no", "false"):
                return {"db": "0"} if name == "db" and cell else {}
            case "at":
                return stat_block.armor(cell, with_db=title.endswith("db"))
            case "hits" if not re.search("taken|damage|lost", title):
                return stat_block.split_hits(cell)
            case "current_hits" if "/" in cell:
                return stat_block.split_hits(cell)
            case "level" | "hits" | "current_hits" | "db":
                return {name: stat_block.lettered(cell)}
            case "penalty" if cell.isdecimal():
                return {name: f"-{cell}"}
        return {name: stat_block.digits(cell)}

    def _set_value(self, name: str, raw_value: object) -> None:
        value = FIELDS[name].check(name, raw_value)
        if self.values.setdefault(name, value) != value:
            raise _given_twice(name, self.values[name], value)

    def _convert_current_hits(self) -> None:
        """Store current hits as the damage taken."""
        current_hits, hits = self.values.pop("current_hits", None), self.values.get("hits")
        if current_hits is None or hits is None:
            return
        with self._doubting(self.column_of("current_hits")):
            if current_hits > hits:
                reason = f"Current hits must be at most the hits, {hits}, not {current_hits}."
                raise InputError("current_hits", reason)
            self._set_value("taken", hits - current_hits)

    def _read_attacks(self) -> None:
        """The one in hand is the first for melee. Those under "Other attacks" never are."""
        ob_columns = sorted(self._all("ob"), key=lambda index: self._columns[index].slot[:3] != "mel")
        attacks = self._parse_attack_columns(ob_columns)
        if len(ob_columns) > 1:  # among several columns, a bare 0 says that there is no such attack
            real_attacks = [attack for attack in attacks if attack.ob or attack.weapon and attack.is_named]
            attacks = real_attacks or attacks[:1]
        if attacks:
            in_hand = next((attack for attack in attacks if not attack.missile), attacks[0])
            attacks.remove(in_hand)
            self.values = dict(zip(IN_HAND, in_hand, strict=False)) | self.values
            self.values["weapon"] = in_hand.weapon if attacks or in_hand.is_named else ""
        if attacks := attacks + self._parse_attack_columns(self._all("other_attacks")):
            self.values["other_attacks"] = [attack[: len(IN_HAND)] for attack in attacks]

    def _parse_attack_columns(self, indices: Sequence[int]) -> list[Attack]:
        attacks = []
        for index in indices:
            with self._doubting(index):
                attacks += self._parse_attack_cell(index)
        return attacks

    def _parse_attack_cell(self, index: int) -> list[Attack]:
        cell, slot = self.row.sound(index), self._columns[index].slot
        written, unused = stat_block.attacks(cell)
        self.unused += unused
        if written and self._columns[index].holds == "ob":
            self._add_what_is_beside(written, index)
        attacks = []
        for position, attack in enumerate(written):
            if not attack.name and not attack.code and attack.ob != "0":
                attack.words = self._columns[index].weapon.split()
            by_column = "missile" in slot and (position > 0 or "melee" not in slot)
            by_name = attack.is_shot and not ("melee" in slot and len(written) == 1 and not attack.code)
            missile = by_column or by_name if attack.missile is None else attack.missile
            name = stat_block.shortened(attack.name or attack.code)
            [values] = OTHER_ATTACKS.check("ob", [(name, attack.ob, attack.size or Fighter.size, missile)])
            attacks.append(Attack._make([*values, bool(attack.name or missile)]))
        return attacks

    def _add_what_is_beside(self, written: list[Written], index: int) -> None:
        if (column := self._beside(index, "weapon")) is not None:
            with self._doubting(column):
                cell = self.row.sound(column)
                names = cell.split("/") if cell.count("/") == len(written) - 1 else [cell]
                for attack, name in zip(written, names, strict=False):
                    named = Written(words=[name]) if self._is_literal(column) else stat_block.weapon(name)
                    attack.words, attack.code = named.words or attack.words, named.code or attack.code
                    attack.size = attack.size or named.size
                    attack.missile = named.missile if attack.missile is None else attack.missile
        if (column := self._beside(index, "size")) is not None:
            with self._doubting(column):
                cell = self.row.sound(column)
                size = FIELDS["size"].check("size", stat_block.SIZE_WORDS.get(cell.lower(), cell))
                if written[0].size not in ("", size):
                    raise _given_twice("size", written[0].size, size)
                written[0].size = size

    def _beside(self, index: int, holds: str) -> int | None:
        """The weapon or size that goes with an OB: the one of its slot, or else the first OB's plain one."""
        slot, obs = self._columns[index].slot, self._all("ob")
        alike = [n for n in obs if self._columns[n].slot == slot]
        mates = [n for n in self._all(holds) if self._columns[n].slot == slot][alike.index(index) :]
        if not mates and index == min(obs, key=lambda n: self._columns[n].slot[:3] != "mel"):
            slots = {self._columns[n].slot for n in obs}
            mates = [n for n in self._all(holds) if self._columns[n].slot in {"", "1", "melee"} - slots]
        given = (n for n in mates[:1] if not is_blank(self.row.cell(n)) or self._is_literal(n))
        return next(given, None)

    def _is_literal(self, column: int) -> bool:
        """An export's own column holds a name and nothing else."""
        return plain(self._header.cell(column)) == "attackname"

    def _finish(self) -> None:
        for name in (*NEEDED, *(["side"] if self._all("side") else [])):
            unread = name == "ob" and self.doubts.keys() & self._all("ob")
            if name not in self.values and not unread:
                column = self.column_of(name)
                found = f" {quoted(self.row.cell(column))} gives none." if self.row.cell(column) else ""
                self.doubts.setdefault(column, f"{FIELDS[name].label} is missing.{found}")
        if not self.doubts:
            try:
                self.fighter = Fighter(**self.values)
            except InputError as error:
                self.doubts[self.column_of(error.name)] = error.reason


def _given_twice(name: str, first: object, second: object) -> InputError:
    return InputError(name, f"{FIELDS[name].label} is given as both {first} and {second}.")
