"""A Rulebook as a text file: a version line, then `rule = value` lines."""

import re
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from ..analysis.dice_limits import DiceLimitError
from ..analysis.trial_run import try_out
from ..rules.rulebook import Rulebook, checked_rules
from ..terms.errors import InputError, quoted, refuse_unknown
from ..terms.formula_text import STANDARD_WORD
from .source import Source, content, decoded

MARK, VERSION = "rmwidgets_rulebook", 1


def rulebook_text(rules: Rulebook) -> str:
    """Every rule is written, so the file means the same whatever the defaults become."""
    lines, group = [f"{MARK} = {VERSION}"], ""
    for name, field in rules.fields().items():
        if field.group != group:
            group = field.group
            lines += ["", f"# {group}"]
        lines.append(f"{name} = {field.text(getattr(rules, name)) or STANDARD_WORD}")
    return "\n".join(lines) + "\n"


def write_rulebook(rules: Rulebook, path: str | PathLike[str]) -> None:
    Path(path).write_text(rulebook_text(checked_rules(rules)), encoding="utf-8")


def read_rulebook(source: Source) -> Rulebook:
    """A rule that the file leaves out keeps its standard value. A formula that fails is rejected."""
    values: dict[str, object] = {}
    row_numbers: dict[str, int] = {}
    marked = False
    for number, line in enumerate(decoded(content(source, "rulebook"), "rulebook").splitlines(), 1):
        line = line.partition("#")[0].strip()
        key, *rest = re.split(r"[=:\t]", line, maxsplit=1)
        name, text = re.sub(r"[\s-]+", "_", key.strip().lower()), "".join(rest).strip().strip("=\t\"' ")
        try:
            if name == MARK:
                marked = _check_version(text)
            elif line and (marked or not _is_title(name, line)):
                values[name], row_numbers[name] = _rule(name, text, line, values), number
        except InputError as error:
            raise InputError("rulebook", f"Row {number}: {error.reason}") from None
    if not marked:
        raise InputError("rulebook", f"This is not a rulebook: it has no line “{MARK} = {VERSION}”.")
    rules = Rulebook(**values)  # type: ignore[arg-type]
    try:
        try_out(rules)
    except DiceLimitError:
        pass  # only the exact odds are out of range: rolls and tracked fights still work
    except InputError as error:
        prefix = f"Row {row_numbers[error.name]}: " if error.name in row_numbers else ""
        raise InputError("rulebook", prefix + error.reason) from None
    return rules


def _is_title(name: str, line: str) -> bool:
    """For a line above the mark. A misspelt rule is no title."""
    misspelt = "=" in line and get_close_matches(name[:60], Rulebook.fields(), cutoff=0.85)
    return name not in Rulebook.fields() and not misspelt


def _check_version(text: str) -> bool:
    if text != str(VERSION):
        raise InputError(MARK, f"This kit reads rulebooks of version {VERSION}, not {quoted(text)}.")
    return True


def _rule(name: str, text: str, line: str, earlier: dict[str, object]) -> object:
    if not text and not (name.endswith("_formula") and line.endswith("=")):
        raise InputError(name, f"{quoted(line)} is not of the form “rule = value”.")
    refuse_unknown([name], Rulebook.fields(), "rule")
    if name in earlier:
        raise InputError(name, f"“{name}” is set twice.")
    return Rulebook.fields()[name].parse(name, text)
