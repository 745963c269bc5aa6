"""A roster as a calculator's input. Any number in it has a name of its own, such as "Ogre.hits"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...rules.fighter import MOST_FIGHTERS, WOUNDS, Fighter, kind_of, named_apart, off_default, two_sides
from ...rules.rivals import numbers_read
from ...rules.rulebook import Rulebook
from ...terms.errors import InputError, quoted, refuse_unknown
from ...terms.fields import Field, Number, Values, Whole
from ...terms.words import counted, some_of
from .draft import Draft
from .export import roster_csv

ALWAYS_COUNT = ("hits", "ob", "db", "at", "size", "parry")
NUMBERS: dict[str, Field] = {
    **{n: f for n, f in Fighter.fields().items() if f.every() is not None and n != "is_party"},
    "count": Number("Count", "", (1, 10), (0, MOST_FIGHTERS - 1)),
}


@dataclass(frozen=True, eq=False)
class Fighters(Whole):
    control = "roster"
    kept_as = "roster"

    def check(self, name: str, value: Any) -> tuple[Fighter, ...]:
        accepts = f"a list of 1 to {MOST_FIGHTERS} fighters, such as read_roster returns"
        if not isinstance(value, (list, tuple)) or not all(isinstance(each, Fighter) for each in value):
            raise self.refusal(name, accepts, value)
        if not 1 <= len(value) <= MOST_FIGHTERS:
            raise self.refusal(name, accepts, self.show(value))
        return tuple(value)

    def parse(self, name: str, text: str) -> tuple[Fighter, ...]:
        return self.check(name, Draft(text, as_kept=True).roster())

    def text(self, value: Any) -> str:
        return roster_csv(value, brief=True)

    def show(self, value: Any) -> str:
        return counted(len(value), "fighter")

    def parts(self, value: Any, inputs: Values, rules: Rulebook) -> list[str]:
        """A number that copies share is listed once. The last fighter, most often a foe, comes first."""
        kinds: dict[str, list[Fighter]] = {}
        for fighter in reversed(value):
            kinds.setdefault(kind_of(fighter), []).insert(0, fighter)
        names, party = [], ""
        with suppress(InputError):  # the calculator itself says what is wrong with the sides
            party = two_sides(value, inputs.get("party", ""))[0]
        for kind, copies in kinds.items():
            wounds = (name for name in (*WOUNDS, "held") if off_default(copies, name))
            for number in (*ALWAYS_COUNT, *sorted(numbers_read(rules)), *wounds):
                shared = len({getattr(each, number) for each in copies}) == 1
                names += [f"{kind}.{number}"] if shared else [f"{each.name}.{number}" for each in copies]
            names += [f"{kind}.count"] * (copies[0].side != party)
        return list(dict.fromkeys(names))

    def part(self, name: str) -> Field:
        who, _, number = name.rpartition(".")
        refuse_unknown([number], NUMBERS, "fighter's number")
        label = NUMBERS[number].label
        label = label if label.isupper() else label[0].lower() + label[1:]
        return NUMBERS[number].but(
            label=f"Number of {who}" if number == "count" else f"{who}'s {label}", when=None
        )

    def part_of(self, value: Any, name: str) -> Any:
        places, number = _places(value, name), name.rpartition(".")[2]
        return len(places) if number == "count" else getattr(value[places[0]], number)

    def with_parts(self, value: Any, parts: Values) -> tuple[Fighter, ...]:
        for name in sorted(parts, key=lambda name: name.endswith(".count")):  # a count may leave none
            value = self._with_part(value, name, parts[name])
        return value

    def _with_part(self, value: Any, name: str, amount: Any) -> tuple[Fighter, ...]:
        places, number = _places(value, name), name.rpartition(".")[2]
        if number != "count":
            return tuple(
                each.but(**{number: amount}) if n in places else each for n, each in enumerate(value)
            )
        fighters = [each for n, each in enumerate(value) if n not in places[amount:]]
        for more in range(1, amount - len(places) + 1):
            fighters.insert(places[-1] + more, named_apart(value[places[-1]], fighters))
        return self.check(name, fighters)


def _places(fighters: Sequence[Fighter], name: str) -> list[int]:
    """ "Orc" stands for all of Orc, Orc 2 and so on."""
    who = name.rpartition(".")[0]
    places = [
        n for n, f in enumerate(fighters) if who.casefold() in (f.name.casefold(), kind_of(f).casefold())
    ]
    if not places:
        known = some_of(dict.fromkeys(map(kind_of, fighters)))
        raise InputError(name, f"No fighter is called {quoted(who)}. There are {known}.")
    return places
