"""Files that people bring in place of a spreadsheet. Each is refused by its name, with what to do."""

import re

from ..terms.errors import InputError

RESAVE = "Save it as xlsx or CSV."
COPY = "Copy its numbers into a spreadsheet, and bring that."
STARTS = {
    rb"%PDF": f"This is a PDF. {COPY}",
    rb"\x89PNG|\xff\xd8\xff|GIF8": f"This is a picture. {COPY}",
    rb"\xd0\xcf\x11\xe0": f"This is an old Office file, or one with a password. {RESAVE}",
    rb"PK\x03\x04.{26}mimetype": f"This is an OpenDocument file. {RESAVE}",
}
TEXTS = {
    r'\s*\{.*"rmwidgets_fight"': "This is a saved fight. Open it in the tracker, with “Load a fight”.",
    r".*^\s*rmwidgets_rulebook\s*=": "This is a rulebook. Open it under House rules.",
    r'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': f"This is JSON, as another program exports it, and is not read. {COPY}",
    r"\s*<(\?xml|!doctype|html|table)": f"This is XML or a web page, and is not read. {COPY}",
}


def refuse_other_files(data: bytes, name: str) -> None:
    for start, message in STARTS.items():
        if re.match(start, data, re.DOTALL):
            raise InputError(name, message)


def refuse_other_text(text: str, name: str) -> None:
    for start, message in TEXTS.items():
        if re.match(start, text[:500], re.DOTALL | re.MULTILINE | re.IGNORECASE):
            raise InputError(name, message)
