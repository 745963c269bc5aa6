"""Where the package and its lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
CHECKOUT = not (PACKAGE / "lessons").is_dir()  # a wheel carries the notebooks inside the package
LESSONS = PACKAGE.parent / "notebooks" if CHECKOUT else PACKAGE / "lessons"
