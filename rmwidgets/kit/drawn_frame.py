"""A sweep's DataFrame, which draws itself in a cell. pandas is slow to import, so this is loaded late."""

from collections.abc import Callable

from pandas import DataFrame


class DrawnFrame(DataFrame):
    """Whatever is made from it is a plain DataFrame, so a chart never stands over other rows."""

    _internal_names_set = DataFrame._internal_names_set | {"chart"}
    chart: Callable[[], str] | None = None

    @property
    def _constructor(self) -> type[DataFrame]:
        return DataFrame

    def _repr_html_(self) -> str:
        return (self.chart() if self.chart else "") + (super()._repr_html_() or "")
