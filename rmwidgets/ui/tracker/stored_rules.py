"""Which rules a fight with no moves has when it is read back from the browser's storage.

If it followed the page's rules, its key `house_rules` lists those that were not the host's. If it had
rules of its own, the key is null. Release 0.2.0 wrote no such key.
"""

import json

from ...page.table_rules import TableRules
from ...rules.rulebook import STANDARD
from ...tracking.fight import Fight
from ...tracking.saved import fight_text, parse_fight

KEY = "house_rules"


def serialize_stored_fight(fight: Fight, page_rules: TableRules) -> str:
    if fight.moves:
        return fight_text(fight)
    rule_names = list(fight.rules.changes(page_rules.host_rules)) if fight.rules == page_rules.now else None
    return fight_text(fight, **{KEY: rule_names})


def parse_stored_fight(text: str, page_rules: TableRules) -> Fight:
    """A page without house rules keeps the stored ones, on top of the host's current rulebook."""
    fight = parse_fight(text)
    if fight.moves:
        return fight
    rule_names = json.loads(text).get(KEY, [] if fight.rules in (STANDARD, page_rules.host_rules) else None)
    if not isinstance(rule_names, list):
        return fight
    if page_rules.now != page_rules.host_rules:
        return fight.begun_again(page_rules.now)
    house_rules = {name: value for name, value in fight.rules.values().items() if name in rule_names}
    return fight.begun_again(page_rules.host_rules.but(**house_rules))
