"""Getting a user's file in, as bytes or as text."""

from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from ..terms.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # likeliest first
MOST_BYTES = 2_000_000

Source = str | PathLike[str] | bytes  # a path, or a file's content


def too_big(most: int) -> str:
    return f"The file is larger than the limit of {most // 1_000_000} MB."


def content(source: Source, name: str, most: int = MOST_BYTES) -> bytes:
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(most + 1)
        except OSError as error:
            raise InputError(name, f"Cannot read {source!s}: {error.strerror}.") from None
    if len(source) > most:
        raise InputError(name, too_big(most))
    return source


def decoded(data: bytes, name: str) -> str:
    # Odd names and runs of digits look like noise to the library, so its own ranking is not used.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not readings:
        raise InputError(name, "This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))
