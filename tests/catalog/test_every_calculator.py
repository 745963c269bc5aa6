import math
import re
from functools import cache
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets.kit import links
from rmwidgets.kit.html import chart_image, view_html
from rmwidgets.kit.views import Chart
from rmwidgets.terms.fields import Choice, Number, Switch

from ..limits import at_limits
from ..workload import reduce_workload

every = pytest.mark.parametrize("calculator", rm.CALCULATORS.values(), ids=rm.CALCULATORS)
SLOW = {"battle": {"trials": 5, "round_limit": 5}, "how_many": {"trials": 5, "round_limit": 5, "most": 2}}
SLOW["best_parry"] = {"a_ob": 3, "b_ob": 2, "b_parry": 0}


@cache
def create_value_strategy(field):
    if isinstance(field, Number) and field.whole:
        return st.one_of(st.sampled_from(field.limits), st.integers(*field.usual), st.integers(*field.limits))
    return st.sampled_from(list(field.every()))


def legal(fields):
    """Some of these fields, anywhere in their legal range."""
    strategies = {
        name: create_value_strategy(field)
        for name, field in fields.items()
        if isinstance(field, (Number, Choice, Switch))
    }
    return st.fixed_dictionaries({}, optional=strategies)


def check(result):
    calculator = result.calculator
    assert result.figures.keys() == calculator.figures.keys() and result.sentence
    for name, value in result.figures.items():
        assert type(value) in (int, float) and not math.isnan(value)
        assert 0 <= value <= 1 or not calculator.figure(name).is_chance
    html = result._repr_html_()
    # A pattern that starts with a literal is searched many times faster than one that starts with \b.
    assert not [
        pattern for pattern in (r"nan\b(?<!\wnan)", r"inf\b(?<!\winf)", r"np\.") if re.search(pattern, html)
    ]
    for view in result.views:
        assert "<td>" in view_html(view, "table") or "<li>" in view_html(view)
        if isinstance(view, Chart):
            ElementTree.fromstring(chart_image(view, "at_least"))
    params = dict(parse_qsl(urlsplit(result.link).query, keep_blank_values=True))
    own = {name: text for name, text in params.items() if not name.startswith("rules.")}
    assert links.read(calculator.fields, calculator.defaults, own) == (result.inputs, [])
    rules, _ = links.read(rm.Rulebook.fields(), rm.Rulebook().values(), links.under("rules.", params))
    assert rm.Rulebook(**rules) == result.rules


@every
def test_at_its_defaults_and_its_limits(calculator):
    check(calculator())
    with reduce_workload():
        check(calculator(**at_limits(calculator.name) | SLOW.get(calculator.name, {})))
    assert calculator.about and not calculator.figures.keys() & calculator.settable.keys()


@every
@settings(max_examples=15)
@given(data=st.data())
@reduce_workload()
def test_legal_input_gives_an_answer_or_names_a_cause(calculator, data):
    inputs = data.draw(legal(calculator.settable)) | SLOW.get(calculator.name, {})
    try:
        result = calculator(**inputs)
    except rm.InputError as error:
        assert error.name in calculator.settable
    else:
        check(result)


def test_workshop_error_names_the_rank_cap():
    with pytest.raises(rm.InputError, match="^rank_cap: .*Hedda"):
        rm.rule_change(rank_rule="outlaw", rank_cap=1)
