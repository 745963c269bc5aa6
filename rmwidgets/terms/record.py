"""Frozen records whose attributes are declared as fields, and so are checked when made."""

from dataclasses import replace
from functools import cache
from typing import Any, Self, get_type_hints

from .errors import refuse_unknown
from .fields import Field


class Record:
    """The base of a frozen dataclass whose every attribute is `Annotated[type, Field]`."""

    def __new__(cls, *_: Any, **given: Any) -> Self:
        refuse_unknown(given, cls.fields())
        return super().__new__(cls)

    def __post_init__(self) -> None:
        values = self.__dict__
        for name, field in self.fields().items():
            values[name] = field.check(name, values[name])

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        hints = get_type_hints(cls, include_extras=True)
        return {name: hint.__metadata__[-1] for name, hint in hints.items()}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.fields()}

    def but(self, **changes: Any) -> Self:
        """A copy with some values changed."""
        return replace(self, **changes) if changes else self  # type: ignore[type-var]
