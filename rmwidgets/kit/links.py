"""Values as the parameters of a link. People keep links, so this format must not change."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode
from zlib import crc32

from ..rules.rulebook import STANDARD, Rulebook
from ..terms.errors import InputError, refuse_unknown
from ..terms.fields import Choice, Field, Values

Params = dict[str, str]
ROUTE = "calc"
RULES = "rules."
BASE = f"{RULES}base"  # the rulebook that a link's rules and pins are relative to, if not the host's
LONGEST = 7000  # characters; nginx refuses an address of 8 kB
TOO_LONG = "too-long-for-a-link"
STANDARD_VALUE = "standard"  # for an input that a browser keeps: the panel's own, and not the browser's


def filled(fields: Mapping[str, Field], start: Values, given: Values) -> dict[str, Any]:
    """The starting values, once each picker among the given ones has filled in what it sets."""
    values = dict(start)
    for name, value in given.items():
        field = fields.get(name)
        if isinstance(field, Choice) and field.fills and value != start[name]:
            values |= {key: fill for key, fill in field.fills(value).items() if key in fields}
    return values


def changed(fields: Mapping[str, Field], start: Values, values: Values) -> Params:
    """Only what differs from the start goes into a link."""
    base = filled(fields, start, values)
    return {
        name: field.text(values[name]) if field.linked else left_out(field.text(values[name]))
        for name, field in fields.items()
        if values[name] != base[name]
    }


def explicit(fields: Mapping[str, Field], params: Params) -> Params:
    """A link that said nothing would open with whatever roster or table the browser keeps."""
    return params or {name: STANDARD_VALUE for name, field in fields.items() if field.kept_as}


def left_out(text: str) -> str:
    """Stands in a link for a value that it does not hold. A browser that has the value can tell which."""
    return f"{TOO_LONG}-{crc32(text.encode()):08x}"


def is_left_out(text: str) -> bool:
    return text.startswith(TOO_LONG)


def read(
    fields: Mapping[str, Field], start: Values, params: Params
) -> tuple[dict[str, Any], list[InputError]]:
    """Every value that can be read, and an error for each of the rest."""
    given, errors = {}, []
    for name, text in params.items():
        try:
            refuse_unknown([name], fields)
            field = fields[name]
            if is_left_out(text):
                why = "too long for a link" if field.linked else "it never goes into a link"
                raise InputError(name, f"{field.label}: {why}. Ask the link's sender for the file.")
            if text != STANDARD_VALUE or not field.kept_as:
                given[name] = field.parse(name, text)
        except InputError as error:
            errors.append(error)
    return filled(fields, start, given) | given, errors


def shortened(params: Params, reserved_length: int = 0) -> Params:
    """Mark the longest values as left out, until the query and `reserved_length` fit in an address."""
    for name in sorted(params, key=lambda name: -len(query({name: params[name]}))):
        if len(query(params)) + reserved_length <= LONGEST:
            break
        if len(params[name]) > len(marker := left_out(params[name])):
            params = params | {name: marker}
    return params


def prefixed(prefix: str, params: Params) -> Params:
    return {prefix + name: text for name, text in params.items()}


def under(prefix: str, params: Params) -> Params:
    return {name.removeprefix(prefix): text for name, text in params.items() if name.startswith(prefix)}


def rule_params(rules: Rulebook, base: Rulebook = STANDARD) -> Params:
    return prefixed(RULES, changed(Rulebook.fields(), base.values(), rules.values()))


def read_rules(params: Params, base: Rulebook) -> tuple[dict[str, Any], list[InputError]]:
    overrides = {name: text for name, text in params.items() if name != BASE}
    return read(Rulebook.fields(), base.values(), under(RULES, overrides))


def format_base(rules: Rulebook) -> str:
    """Return the value of the parameter `BASE` that stands for `rules`.

    >>> format_base(STANDARD), format_base(Rulebook(attack_bonus=25, stuns=False))
    ('standard', 'attack_bonus=25&stuns=off')
    """
    return query(under(RULES, rule_params(rules))).removeprefix("?") or STANDARD_VALUE


def read_base(params: Params, host_rules: Rulebook) -> tuple[Rulebook, list[InputError]]:
    """Return the rulebook that the rules in `params` are relative to, and the errors in it."""
    if (text := params.get(BASE)) is None:
        return host_rules, []
    if not text or is_left_out(text):
        return host_rules, [InputError(BASE, "The link lacks its sender's rulebook. Ask for the file.")]
    overrides = {} if text == STANDARD_VALUE else dict(parse_qsl(text, keep_blank_values=True))
    values, errors = read(Rulebook.fields(), STANDARD.values(), overrides)
    return Rulebook(**values), errors


def without_rules(params: Params) -> Params:
    return {name: text for name, text in params.items() if not name.startswith(RULES)}


def query(params: Params) -> str:
    return "?" + urlencode(params, safe=",:") if params else ""


def address(calculator: str, params: Params) -> str:
    return f"/{ROUTE}/{calculator}{query(params)}"
