"""Where an attack table keeps its armor types, its totals and its weapon's name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..terms.errors import quoted
from ..terms.inputs import ARMOR
from .rows import DATE, Row, Sheet
from .sheets import HEADER_WITHIN

HIGHEST_TOTAL = 500
NO_UPPER_BOUND = 999  # as the end of a top row's range
MIN_TOP_TOTAL = 60  # a grid whose row labels all stay below this is no attack table
ARMOR_CELL = re.compile(r"((?:[^\W\d_]++[ ._#:/(-]{0,2}+){0,3})([0-9]{1,2})(?:[.,]0+)?\)?(?: \([^\d]*\))?")
NUMBER = r"([0-9]{1,3})(?:[.,]0+)?"
ROLL = re.compile(
    r"((attack|dice|die|modified|total) )?(rolls?|totals?|results?|score|range|dice|1?d100|d%|at"
    r"|armou?r( types?)?|tirada|resultado|tiro|risultato|wurf|ergebnis|jet)([ /\\]+(at|armou?r|roll))?\W*",
    re.IGNORECASE,
)
FROM, TO = r"(roll.?)?(min|from|low|start)\w*( roll)?", r"(roll.?)?(max|to$|high|end)\w*( roll)?"
# Text that was meant as a total, legal or not, such as "148-1500", "1O1-147" or "Max 150".
TOTAL_LIKE = re.compile(
    r"(?:max|min|um)?\W*(?=\d.*\d)(?!\d*[d.]\d)(?:[\d\W]|[a-z](?![a-z]{2}))+(?:(?:or|and) \w+|max)?", re.I
)
NAMES = re.compile(r"weapon|attack|name|table|arma|arme|waffe", re.IGNORECASE)


def totals(text: str) -> range:
    """The totals that a row covers. None, for text that is no total.

    >>> totals(">140"), totals("<56"), totals("150–148"), bool(totals("1-Mar"))
    (range(141, 142), range(1, 56), range(148, 151), False)
    """
    if found := re.fullmatch(rf"{NUMBER} ?(?:-+|[–—−‑]|to|\.\.+) ?{NUMBER}\+?", text, re.IGNORECASE):
        low, high = sorted((int(found[1]), 100 if found[2] == "00" else int(found[2])))
        high = low if high == NO_UPPER_BOUND else high
    elif found := re.fullmatch(
        rf"(<=?|≤|up to|under|below)? ?{NUMBER} ?(-|(?:or|and) (?:less|under|below))?", text, re.I
    ):
        high = int(found[2]) - ((found[1] or "").lower() in ("<", "under", "below"))
        low = min(high, 1) if found[1] or found[3] else high
    elif found := re.fullmatch(
        rf"(>=?|≥|over|above)? ?{NUMBER} ?(?:\+|(?:or|and) (?:more|up|over|above))?", text, re.I
    ):
        low = high = int(found[2]) + ((found[1] or "").lower() in (">", "over", "above"))
    else:
        return range(0)
    return range(low, high + 1) if high <= HIGHEST_TOTAL else range(0)


def _armor(cells: Sequence[str]) -> dict[int, int]:
    """The number in each cell that could name an armor type. "Bow 2" among bare numbers does not."""
    found = {n: match for n, cell in enumerate(cells) if (match := ARMOR_CELL.fullmatch(cell))}
    letters = {n: re.sub(r"\W|_", "", match[1].lower()) for n, match in found.items()}
    for usual, times in Counter(letters.values()).most_common(1):
        if times >= 2 and times * 2 > len(found):
            found = {n: match for n, match in found.items() if letters[n] in (usual, "at", "ta", "")}
    return {n: int(match[2]) for n, match in found.items()}


def header_score(cells: list[str]) -> int:
    """A row of hits has a total that is no armor type, or hits that repeat or have letters."""
    ats = _armor(cells)
    known = {at for at in ats.values() if at in ARMOR}
    others = [cell for n, cell in enumerate(cells) if n not in ats]
    is_a_row = any(totals(cell) or DATE.fullmatch(cell) or TOTAL_LIKE.fullmatch(cell[:40]) for cell in others)
    return 0 if is_a_row or len(ats) < 2 or len(known) * 2 < len(ats) else len(ats)


class Layout:
    def __init__(self, title: str, header: Row, rows: Sequence[Row]) -> None:
        self.header, self.ats, self.notes = header, dict[int, int](), list[str]()
        self.fault: tuple[int, str] | None = None  # a column of the header, and what is wrong with it
        for column, at in _armor(header.cells).items():
            if at in self.ats or at not in ARMOR:
                why = "there twice." if at in self.ats else "no armor type, 1 to 20."
                self.fault = self.fault or (column, f"{quoted(header.cell(column))} is {why}")
            self.ats.setdefault(at, column)
        width = max(len(row.cells) for row in (header, *rows))
        others = [n for n in range(width) if n not in _armor(header.cells)]
        self.totals = self._totals(others, rows)
        self.names = next((n for n in others if n not in self.totals and NAMES.fullmatch(header.cell(n))), -1)
        corner = header.cell(self.totals[0]) if len(self.totals) == 1 else ""
        named = corner and not ROLL.fullmatch(corner)
        self.weapon = " ".join((corner if named else title).split())[:80] or "Your table"
        self.notes = [
            f"Ignored the column {quoted(header.cell(n))}."
            for n in others
            if header.cell(n) and n not in (*self.totals, self.names)
        ]

    def _totals(self, others: list[int], rows: Sequence[Row]) -> list[int]:
        """One column, or a lowest and a highest. Totals differ from row to row, and run highest."""
        ends = [[n for n in others if re.fullmatch(end, self.header.cell(n), re.I)] for end in (FROM, TO)]
        if all(ends):
            return [ends[0][0], ends[1][0]]

        def merit(column: int) -> tuple[bool, bool, int]:
            cells = [row.cell(column) for row in rows if any(map(row.cell, self.ats.values()))]
            covered = {totals(cell) for cell in cells} - {range(0)}
            likely = (
                len(covered) + sum(bool(DATE.fullmatch(cell)) for cell in cells) >= min(len(cells), 2) > 0
            )
            top = max((each[-1] for each in covered), default=0)
            return likely, bool(ROLL.fullmatch(self.header.cell(column))), top

        best = max(others, key=merit, default=-1)
        return [best] if best >= 0 and any(totals(row.cell(best)) or merit(best)[0] for row in rows) else []

    def unheaded(self, row: Row) -> list[int]:
        """The columns among the armor types, or just after them, that have a cell and no header."""
        columns = range(min(self.ats.values()), max(self.ats.values()) + 2)
        return [n for n in columns if row.cell(n) and not self.header.cell(n) and not self._repeats(row, n)]

    def _repeats(self, row: Row, column: int) -> bool:
        return row.cell(column) == row.cell(self.totals[0])


def layouts(sheet: Sheet) -> Iterator[tuple[Layout, list[Row]]]:
    """Each header that has totals under it, with its rows."""
    rows, scores = sheet.rows, [header_score(row.cells) for row in sheet.rows]
    best = max(scores[:HEADER_WITHIN], default=0)
    start = next((n for n, score in enumerate(scores) if score and score * 2 >= best > 0), len(rows))
    title = (
        ""
        if re.fullmatch(r"(sheet|tabelle|hoja|feuil|foglio|blad)? ?\d*", sheet.title, re.I)
        else sheet.title
    )
    while start < len(rows):
        layout = Layout(title, rows[start], rows[start + 1 : start + HEADER_WITHIN] or [rows[start]])
        if not layout.totals:
            return
        # A low row of plain hits can look like a header, until its total is seen.
        # The row directly under a header is never another header.
        later = (n for n in range(start + 2, len(rows)) if scores[n])
        end = next((n for n in later if not totals(rows[n].cell(layout.totals[0]))), len(rows))
        above = list(filter(None, rows[start - 1].cells)) if start else []
        title = above[0] if len(above) == 1 and not totals(above[0]) else title
        layout = Layout(title, rows[start], rows[start + 1 : end] or [rows[start]])
        if layout.totals:
            yield layout, rows[start + 1 : end]
            title = layout.weapon
        start = end
