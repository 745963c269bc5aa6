"""The parts of a page, as functions that return HTML."""

from typing import Any

import jinja2


def page_parts(**shared: Any) -> Any:
    """`shared` has `site`, `root`, `assets`, `rules_name`, `rulebook`, and `watch` or `built`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("page.html", globals=shared).module
