"""Long work that is called from Python shows how far it has come."""

import time

from ..terms.work import Work

PATIENCE = 2.0  # seconds before a bar shows


def with_progress[T](work: Work[T], what: str) -> T:
    bar, due = None, time.perf_counter() + PATIENCE
    try:
        while True:
            share = next(work) or 0
            if bar is None and time.perf_counter() >= due:
                from tqdm.auto import tqdm  # slow to import, and seldom needed

                layout = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left"
                bar = tqdm(desc=what, total=1, initial=share, leave=False, mininterval=0.5, bar_format=layout)
            if bar is not None:
                bar.update(share - bar.n)
    except StopIteration as end:
        return end.value
    finally:
        if bar is not None:
            bar.close()
