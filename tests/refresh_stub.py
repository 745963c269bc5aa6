"""Write the stub that tells type checkers and editors of each calculator: python -m tests.refresh_stub"""

import subprocess
import sys

import rmwidgets as rm
from rmwidgets.dice.written import DamageDie
from rmwidgets.terms.fields import Choice, Faces, Number, Numbers, Rows, Switch

from .servers import ROOT

STUB = ROOT / "rmwidgets" / "_names.pyi"
TOP = """# Written by `python -m tests.refresh_stub`, from the calculators' declarations.
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

from .analysis.table_fit import AttackTable
from .kit.calculator import Calculator
from .kit.result import Result
from .rules.fighter import Fighter
from .rules.rulebook import Rulebook
"""
KINDS = {
    DamageDie: "int | str",
    Faces: "str | int | Sequence[int]",
    Numbers: "Sequence[int] | str",
    Rows: "Sequence[Sequence[Any] | Mapping[str, Any]]",
    Switch: "bool",
}
CONTROLS = {"roster": "Sequence[Fighter]", "table": "AttackTable"}


def stub():
    aliases = {}  # a list of options is written once

    def kind(name, field):
        if isinstance(field, Choice):
            options = f"Literal[{', '.join(map(repr, field.options))}]"
            return aliases.setdefault(options, f"_{name.title().replace('_', '')}{len(aliases)}")
        if type(field) in KINDS or not isinstance(field, Number):
            return KINDS.get(type(field)) or CONTROLS.get(field.control, "str")
        return "int" if field.whole else "float"

    rules = "".join(f"    {name}: {kind(name, field)}\n" for name, field in rm.Rulebook.fields().items())
    parts = [f"class _HouseRules(TypedDict, total=False):\n{rules}"]
    for name, each in rm.CALCULATORS.items():
        inputs = [f"{key}: {kind(key, field)} = ..." for key, field in each.fields.items()]
        if each.takes_rules:
            inputs += ["*", "rules: Rulebook = ...", "**house_rules: Unpack[_HouseRules]"]
        own = "_" + name.title().replace("_", "")
        parts.append(
            f"class {own}(Calculator):\n"
            f"    def __call__(self, {', '.join(inputs)}) -> Result:\n"
            f'        """{each.about}"""\n\n{name}: {own}\n'
        )
    widgets = [(module, name) for module, names in rm._WIDGETS.items() for name in names]
    imports = "".join(f"from .ui.{module} import {name}\n" for module, name in widgets)
    names = f"__all__ = {[*rm.CALCULATORS, *(name for _, name in widgets)]}\n"
    text = "\n".join(
        [TOP + imports, names, *(f"type {alias} = {of}" for of, alias in aliases.items()), *parts]
    )
    for tool in (["check", "--fix", "--select=I", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *tool, "--stdin-filename", str(STUB)]
        text = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True, cwd=ROOT
        ).stdout
    return text


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
