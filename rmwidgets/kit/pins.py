"""A setting that has been pinned for comparing, and its form in a link."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from ..rules.rulebook import Rulebook
from ..terms.errors import InputError
from ..terms.fields import Values
from . import links
from .calculator import Calculator
from .result import Setting

MOST_PINS = 4


@dataclass(frozen=True)
class Pin:
    inputs: Values
    rules: Values  # those that it holds: all for a user's pin, but a lesson's follows the house rules

    def setting(self, rules: Rulebook) -> Setting:
        return Setting(self.inputs, rules.but(**self.rules))

    def text(self, calculator: Calculator, start: Values, rules: Rulebook, base: Rulebook) -> str:
        inputs = links.changed(calculator.fields, start, self.inputs)
        return urlencode(inputs | links.rule_params(self.setting(rules).rules, base))

    @classmethod
    def read(cls, text: str, calculator: Calculator, start: Values, base: Rulebook) -> Pin:
        if links.is_left_out(text):
            raise InputError("pin", "It held more than a link can.")
        params = dict(parse_qsl(text, keep_blank_values=True))
        inputs, bad_inputs = links.read(calculator.fields, start, links.without_rules(params))
        rules, bad_rules = links.read_rules(params, base)
        for error in bad_inputs + bad_rules:
            raise error
        return cls(inputs, rules)
