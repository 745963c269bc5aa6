"""The pictures beside a folder's notebooks. Only those that a page references are served."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from .literals import list_string_literals

KINDS = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
URL_ATTRIBUTES = ("src", "href", "xlink:href", "poster", "data", "background")
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|/\*.*?\*/", re.DOTALL)  # in HTML or CSS
# The text after a quote or a bracket, up to a picture's extension.
QUOTED_NAME = re.compile(
    rf"""(?:^|["'(<=])\s*([^"'<>=(\n]{{1,250}}?(?:{"|".join(map(re.escape, KINDS))}))\b""", re.IGNORECASE
)


@dataclass(frozen=True)
class Picture:
    path: Path
    kind: str


def _find_quoted_names(text: str) -> list[str]:
    return QUOTED_NAME.findall(COMMENT.sub("", text))


class _ReferenceParser(HTMLParser):
    """Collects the URLs in attributes and styles. Comments and plain text reference nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.urls: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name in URL_ATTRIBUTES:
                self.urls.append(re.split("[?#]", value.strip())[0])
            elif value and name == "srcset":
                self.urls += re.findall(r"(?:^|,)\s*([^\s,]+)", value)
            elif value and name == "style":
                self.urls += _find_quoted_names(value)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self.urls += _find_quoted_names(data)


def list_html_references(html: str) -> list[str]:
    parser = _ReferenceParser()
    parser.feed(html)
    return parser.urls


def list_code_references(source: str) -> list[str]:
    """A string can be a picture's name, or HTML or Markdown that holds one."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            tree = ast.parse(TransformerManager().transform_cell(source))  # the cell may use a %magic
        except SyntaxError:
            return []
    return [name for text in list_string_literals(tree) for name in (text, *_find_quoted_names(text))]


def resolve_pictures(directory: Path, references: Iterable[str]) -> dict[str, Picture]:
    """Return the pictures by their path from the base URL. One outside `directory` is excluded."""
    pictures, directory = {}, directory.resolve()
    for reference in references:
        name = unquote(reference).removeprefix("./")
        if "\0" in name or not name.lower().endswith(tuple(KINDS)):
            continue
        path = (directory / name).resolve()
        is_inside = (
            path.is_relative_to(directory) and not Path(name).is_absolute() and ".." not in Path(name).parts
        )
        if is_inside and path.suffix.lower() in KINDS:
            pictures[name] = Picture(path, KINDS[path.suffix.lower()])
    return pictures
