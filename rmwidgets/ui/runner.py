"""Runs work for a panel. The newest request wins, and long work pauses so that Stop can be heard."""

import asyncio
import math
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ..page.page import page
from ..terms.errors import InputError
from ..terms.work import Draft, Work
from .parts import button, html, lean, set_class

FIRST_SLICE = 0.15  # seconds; work that is done by then never flashes a progress bar
SLICE = 0.05  # between two looks at the browser's messages
PAUSE = 0.004


class Runner(widgets.Box):
    """Also the progress bar, which is hidden unless something is taking a while."""

    children: tuple[Any, ...]

    def __init__(
        self,
        done: Callable[[Any], None],
        failed: Callable[[InputError], None],
        waiting: Callable[[], None],
        drafted: Callable[[Any], None] = lambda _: None,
    ) -> None:
        """`waiting` is called when what is on show has gone stale, and the new result is not ready."""
        super().__init__(**lean(widgets.Box, "rm-box rm-runner rm-hidden"))
        self._done, self._failed, self._waiting, self._drafted = done, failed, waiting, drafted
        self._has_news = False  # something has been shown for the work in hand
        self._work: Work[Any] | None = None
        self._parts: tuple[Any, ...] = ()

    def run(self, start: Callable[[], Work[Any]]) -> None:
        self._start, self._work, self._has_news = start, start(), False
        self._go_on(self._work, FIRST_SLICE)

    def stop(self) -> None:
        if self._work:
            self._work = None
            self._show("Stopped before it was done.", self._parts[2])

    def hurry(self) -> None:
        """Finish the work in hand now, for a caller who wants its result."""
        while self._work and self.comm:
            self._go_on(self._work, math.inf)

    def cancel(self) -> None:
        self._work = None
        if self._parts:  # they stay, unseen: ipywidgets trips on a view that goes while it is being made
            self._show("", self._parts[1])

    def _go_on(self, work: Work[Any], seconds: float = SLICE) -> None:
        if work is not self._work or not self.comm:  # newer work has come, or its page has gone
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None  # no kernel, so no Stop button to listen for
        until = time.perf_counter() + seconds
        try:
            progress = next(work)
            while not loop or time.perf_counter() < until and not isinstance(progress, Draft):
                progress = next(work)
            if isinstance(progress, Draft):
                self._drafted(progress.answer)
                self._has_news = True
        except StopIteration as end:
            self._finish(self._done, end.value)
        except Exception as error:
            self._finish(self._failed, _as_message(error))
        else:
            if not isinstance(progress, Draft):  # the rest may take no longer than a bar would flicker
                self._pause(progress or 0)

            def later() -> None:
                loop.call_later(PAUSE, self._go_on, work)

            # What is sent while a served page is still loading can be lost, so wait for it.
            page().line.when_open(later) if page().host.served else later()

    def _finish(self, report: Callable[[Any], None], outcome: Any) -> None:
        self.cancel()
        try:
            report(outcome)
        except Exception as error:
            self._failed(_as_message(error))

    def _pause(self, progress: float) -> None:
        if not self._parts:
            self._parts = (
                html(),
                button("Stop", self.stop),
                button("Run again", lambda: self.run(self._start)),
            )
        if not self._has_news:
            self._waiting()
            self._has_news = True
        self._show(f'<progress aria-label="Working" value="{progress:.2f}"></progress>', self._parts[1])

    def _show(self, status: str, control: Any) -> None:
        self._parts[0].value = status
        self.children = (self._parts[0], control)
        set_class(self, "rm-hidden", not status)


def _as_message(error: Exception) -> InputError:
    """A fault in a calculator goes to the host's terminal. A visitor gets one line, and no traceback."""
    if isinstance(error, InputError):
        return error
    traceback.print_exception(error, file=sys.__stderr__)
    detail = "" if page().host.served else f" {type(error).__name__}: {error}"
    return InputError("", f"This calculator could not work that out.{detail}")
