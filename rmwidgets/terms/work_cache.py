"""Memoizes long work. `functools.lru_cache` would store the generator, and not its result."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakSet

from .work import Work

MAX_RESULTS = 16
_caches: WeakSet[CachedWork[Any]] = WeakSet()


class CachedWork[T]:
    """A decorator for a deterministic generator function. It keeps the results of the latest calls."""

    def __init__(self, function: Callable[..., Work[T]]) -> None:
        self._function = function
        self.results: dict[tuple[Hashable, ...], T] = {}
        _caches.add(self)

    def __call__(self, *arguments: Hashable) -> Work[T]:
        if arguments not in self.results:
            self.results[arguments] = yield from self._function(*arguments)
            if len(self.results) > MAX_RESULTS:
                del self.results[next(iter(self.results))]
        return self.results[arguments]


def list_work_caches() -> list[CachedWork[Any]]:
    return list(_caches)
