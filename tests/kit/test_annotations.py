"""Annotations are evaluated lazily, so one that names a TYPE_CHECKING import fails only when inspected."""

import inspect
from typing import Annotated, Literal

import pytest

import rmwidgets as rm


def test_calculator_reads_annotations_that_use_local_names():
    field = rm.Number("Reach", "", (1, 5), (1, 9))

    @rm.calculator
    def strike(reach: Annotated[int, field] = 2, grip: Literal["one", "two"] = "one"):
        return reach

    assert strike.fields["reach"] is field
    assert list(strike.fields["grip"].options) == ["one", "two"]


def test_calculator_reads_field_from_type_statement():
    type Reach = Annotated[int, rm.Number("Reach", "", (1, 5), (1, 9))]

    @rm.calculator
    def strike(reach: Reach = 2):
        return reach

    with pytest.raises(rm.InputError, match="Reach must be a whole number from 1 to 9"):
        strike(reach=10)


def test_calculator_finds_field_under_other_metadata():
    type Reach = Annotated[int, rm.Number("Arm's reach", "", (1, 5), (1, 9))]

    @rm.calculator
    def get_reach(reach: Annotated[Reach, "for another library"] = 2):
        return reach

    assert get_reach.fields["reach"].label == "Arm's reach"


def test_public_signatures_can_be_inspected():
    exports = [getattr(rm, name) for name in dir(rm) if not name.startswith("_")]
    classes = [type(rm.attack), type(rm.attack()), type(rm.attack.widget())]
    classes += filter(inspect.isclass, exports)
    members = [
        member for owner in classes for _, member in inspect.getmembers_static(owner, inspect.isfunction)
    ]
    failures = []
    for function in [*members, *filter(inspect.isfunction, exports)]:
        try:
            inspect.signature(function)
        except NameError:
            failures.append(f"{function.__module__}.{function.__qualname__}")
    assert [name for name in failures if name.startswith("rmwidgets")] == []
