"""The sweep that a panel's what-if tools open on: one that shows something."""

import inspect
from collections.abc import Sequence

import numpy as np

from ..terms.errors import InputError
from ..terms.work import finish
from .questions import Questions, typed_values
from .result import Setting
from .sweep import checked_axes, sweep

SAMPLES = 7


def opening_question(questions: Questions, setting: Setting, figures: Sequence[str]) -> dict[str, str]:
    """The first figure and input that make a line which moves, over the values that are possible."""
    calculator = questions.calculator
    if inspect.isgeneratorfunction(calculator.function):
        first = {key: name for name in questions.parts[:1] for key in ("x", "unknown")}
        return first | calculator.opens_on  # too slow to search
    names = [
        name for name in questions.inputs if name in calculator.fields and calculator.applies(name, setting)
    ]
    names.sort(key=lambda name: name != questions.start["x"])
    moved = {name: _moved_by(questions, setting, name) for name in names}
    for figure in figures:
        for name in names:
            if figure in moved[name]:
                return {"figure": figure, "x": name}
    return {"tool": "compare"}


def _moved_by(questions: Questions, setting: Setting, name: str) -> set[str]:
    calculator = questions.calculator
    values = list(typed_values(calculator.field(name), name, questions.usual(name)))
    some = [
        values[index] for index in np.unique(np.linspace(0, len(values) - 1, SAMPLES).round().astype(int))
    ]
    try:
        found = finish(sweep(calculator, setting, checked_axes(calculator, {name: some})))
    except InputError:
        return set()
    return {
        figure for figure, line in found.figures.items() if len(set(line[np.isfinite(line)].round(9))) > 1
    }
