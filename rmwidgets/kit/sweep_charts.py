"""A sweep as charts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..terms.fields import Number
from .charts import STYLES
from .sweep import Axes, Sweep
from .views import Curve, Grid, View

if TYPE_CHECKING:
    from .calculator import Calculator

MOST_DRAWN = 10_000


def axis(calculator: Calculator, name: str, axes: Axes) -> tuple[str, list[Any]]:
    """An axis's label, and its values as a chart shows them."""
    field, values = calculator.field(name), axes[name]
    numbers = isinstance(field, Number) and not any(isinstance(value, str) for value in values)
    return calculator.label(name), values if numbers else list(map(field.show, values))


def two_way(calculator: Calculator, found: Sweep, name: str, as_lines: bool, of: str = "") -> View:
    """The second axis runs across. `of` names the setting, where there are several."""
    figure = calculator.figure(name)
    (y_label, ys), (x_label, xs) = (axis(calculator, each, found.axes) for each in found.axes)
    cells = found.figures[name].reshape(len(ys), len(xs))
    title = f"{of}{figure.label}, by {x_label} and {y_label}"
    if not as_lines:
        return Grid(title, x_label, y_label, xs, ys, cells, figure.show)
    lines = {f"{y_label} {y}": row for y, row in zip(ys, cells, strict=True)}
    return Curve(title, x_label, figure.label, xs, lines, figure.show)


def charts(calculator: Calculator, found: Sweep) -> list[View]:
    """One for each main figure, if one or two things vary."""
    axes = {name: values for name, values in found.axes.items() if len(values) > 1}
    shape = [len(values) for values in axes.values()]
    names = [name for name in found.figures if not calculator.figure(name).minor][:3]
    if len(axes) == 1:
        label, xs = axis(calculator, next(iter(axes)), axes)
        figures = {name: calculator.figure(name) for name in names}
        return [
            Curve(f"{f.label}, by {label}", label, f.label, xs, {f.label: found.figures[name]}, f.show)
            for name, f in figures.items()
        ]
    if len(axes) != 2 or np.prod(shape) > MOST_DRAWN:
        return []
    cells = found.figures
    if shape[0] > shape[1]:  # the longer one runs across
        axes = dict(reversed(axes.items()))
        cells = {name: cells[name].reshape(shape).T for name in names}
    return [two_way(calculator, Sweep(axes, cells, {}), name, min(shape) <= STYLES) for name in names]
