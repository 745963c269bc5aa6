"""Where a page is running. Nothing else in the package asks the environment."""

import json
import os
from dataclasses import dataclass

from ..rules.rulebook import STANDARD, Rulebook

VARIABLE = "RMWIDGETS_HOST"


@dataclass(frozen=True)
class Host:
    """The default is a notebook."""

    served: bool = False  # as a page of its own, with an address and a reader who sees no code
    root: str | None = None  # the kit's own site starts here. It has /calc pages, and loads our scripts.
    query: str = ""  # of the address, if that is known before the browser says hello
    rules: Rulebook = STANDARD  # what every visitor starts from
    line: str = "kit"  # the id of its line, on the kit's own site

    @classmethod
    def found(cls) -> Host:
        if told := os.environ.get(VARIABLE):
            values = json.loads(told)
            return cls(**values | {"rules": Rulebook(**values["rules"])})
        if "VOILA_PREHEAT" in os.environ:  # plain Voila sets it in every kernel
            return cls(served=True, query=os.environ.get("QUERY_STRING", ""))
        return cls()

    def environment(self) -> dict[str, str]:
        """What lets a new kernel find this host."""
        values = {
            "served": self.served,
            "root": self.root,
            "query": self.query,
            "rules": self.rules.changes(),
        }
        return {VARIABLE: json.dumps(values)}
