"""A shared link fits in an address, and gives its sender's rules on any host."""

from uuid import uuid4

import pytest

from rmwidgets.kit import links
from rmwidgets.page.host import Host
from rmwidgets.page.page import Page
from rmwidgets.rules.rulebook import STANDARD, Rulebook

FRIDAY = Rulebook(attack_bonus=25, damage_formula="rolled + 1 - at")


def open_link(params, host_rules):
    return Page(Host(served=True, root="/", query=links.query(params), rules=host_rules, line=uuid4().hex))


@pytest.mark.parametrize("sender_rules", [STANDARD, FRIDAY])
@pytest.mark.parametrize("host_rules", [STANDARD, FRIDAY, Rulebook(stuns=False)])
def test_link_with_a_base_ignores_the_host_rulebook(sender_rules, host_rules):
    params = {"rules.points_per_die": "15", "rules.base": links.format_base(sender_rules)}
    rules = open_link(params, host_rules).rules
    assert (rules.now, rules.errors) == (sender_rules.but(points_per_die=15), [])
    assert rules.base == sender_rules  # pins are relative to it
    assert open_link(rules.params(), host_rules).rules.now == rules.now
    rules.reset()
    assert (rules.now, rules.params()) == (host_rules, {})


def test_link_without_a_base_is_relative_to_the_host_rulebook():
    assert open_link({"rules.points_per_die": "15"}, FRIDAY).rules.now == FRIDAY.but(points_per_die=15)


@pytest.mark.parametrize("text", ["", "nonsense", "attack_bonus=x", links.left_out("")])
def test_invalid_base_is_an_error(text):
    assert open_link({"rules.base": text}, FRIDAY).rules.errors


def test_length_limit_includes_the_parameters_that_the_browser_appends():
    page = open_link({"rules.points_per_die": "15"}, FRIDAY)
    appended = {"rules.points_per_die": "15", "rules.base": links.format_base(FRIDAY)}
    max_length = links.LONGEST - len(links.query({"fighters": ""} | appended))
    for length, is_left_out in ((max_length, False), (max_length + 1, True)):
        assert (
            links.is_left_out(page.address.shortened({"fighters": "," * length})["fighters"]) == is_left_out
        )
