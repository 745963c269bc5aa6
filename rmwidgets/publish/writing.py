"""Putting a site's files into a folder that may hold other people's."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..terms.errors import InputError
from ..terms.words import some_of

RECORD = ".rmwidgets-files"  # what a build has written, a name to a line


def _written(out: Path) -> set[str]:
    record = out / RECORD
    names = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    return {name for name in names if name and (out / name).resolve().is_relative_to(out.resolve())}


def _note(out: Path, names: Iterable[str]) -> None:
    (out / RECORD).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def write(out: Path, files: dict[str, bytes]) -> None:
    """In the order given. Then what an earlier build wrote, and this one has no use for, is removed."""
    ours = _written(out)
    in_the_way = [name for name in files if name not in ours and (out / name).exists()]
    if theirs := [name for name in in_the_way if name != ".nojekyll"]:
        raise InputError(
            str(out), f"It holds {some_of(theirs, 5)}, which no build wrote. Move that, or build elsewhere."
        )
    files = {name: data for name, data in files.items() if name not in in_the_way}
    out.mkdir(parents=True, exist_ok=True)
    _note(out, ours | files.keys())  # first, so that a build that is cut off can be run again
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    for name in ours - files.keys():
        (out / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # it still holds something
                (out / folder).rmdir()
    _note(out, files)
