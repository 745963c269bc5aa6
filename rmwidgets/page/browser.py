"""The scripts and styles that widgets need in the browser."""

from functools import cache
from pathlib import Path

from ..kit.html import result_css

PACKAGE_DIRECTORY = Path(__file__).parent
STYLESHEETS = ("panel.css", "controls.css", "teaching.css", "overdue.css")


@cache
def read_bundle(name: str) -> str:
    """Return the script that `npm run bundle` has generated from the entry module `name`.js."""
    return (PACKAGE_DIRECTORY / "bundles" / f"{name}.js").read_text(encoding="utf-8")


@cache
def read_styles() -> str:
    stylesheets = ((PACKAGE_DIRECTORY / "static" / name).read_text(encoding="utf-8") for name in STYLESHEETS)
    return result_css() + "".join(stylesheets)
