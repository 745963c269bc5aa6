"""Long work is a generator: it yields how far it has come (0 to 1) and returns its result.

A page can then show progress and hear its Stop button between two steps.
"""

from collections.abc import Callable, Generator
from typing import Any

type Work[T] = Generator[float, None, T]


class Draft(float):
    """Progress that comes with a rough answer, to show until the real one is ready."""

    answer: Any

    def __new__(cls, answer: Any, progress: float = 0) -> Draft:
        draft = super().__new__(cls, progress)
        draft.answer = answer
        return draft


def finish[T](work: Work[T]) -> T:
    """Do the work in one go."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def redrafted[T](work: Work[T], change: Callable[[Any], Any]) -> Work[T]:
    """The same work, with each of its rough answers changed."""
    try:
        while True:
            step = next(work)
            yield Draft(change(step.answer), step) if isinstance(step, Draft) else step
    except StopIteration as end:
        return end.value


def part[T](work: Work[T], index: int, parts: int, drafts: bool = False) -> Work[T]:
    """Do the work as one of several equal parts of a larger job. Its drafts are dropped, unless asked for."""
    try:
        while True:
            step = next(work)
            progress = (index + (step or 0)) / parts
            yield Draft(step.answer, progress) if drafts and isinstance(step, Draft) else progress
    except StopIteration as end:
        return end.value
