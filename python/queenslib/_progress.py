"""Progress and time limits, as the native calls take them."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeAlias

from ._arguments import seconds

#: A function of the share done; `True` for a bar; `False` for none; or `None` for a bar where a person is waiting.
Progress: TypeAlias = Callable[[float], object] | bool | None

Watch: TypeAlias = tuple[Callable[[float], object] | None, float | None]

# In seconds. Quicker work shows no bar.
_DELAY = 1.0
_REDRAW = 0.25
_REDRAW_IN_A_LOG = 10.0


@contextmanager
def watching(name: str, progress: Progress, time_limit: float | None = None) -> Iterator[Watch]:
    """The listener hears of every tick, so that a bar's clock runs even while its share stands still."""
    if not (isinstance(progress, bool | None) or callable(progress)):
        raise TypeError(f"progress must be a function of the share done, True or False, and not {progress!r}")
    limit = None if time_limit is None else seconds(time_limit)
    if callable(progress):
        yield _of_changes(progress), limit
    elif progress or (progress is None and _is_interactive()):
        bar = _Bar(name)
        try:
            yield bar.tick, limit
        finally:
            bar.clear()
    else:
        yield None, limit


def portion(watch: Watch, start: float, end: float) -> Watch:
    """For one of several pieces of work, each of which has the whole time limit."""
    listen, limit = watch
    return None if listen is None else lambda done: listen(end if done == 1 else start + (end - start) * done), limit


def _of_changes(listen: Callable[[float], object]) -> Callable[[float], None]:
    last = -1.0

    def tell(share: float) -> None:
        nonlocal last
        if share > last:
            last = share
            listen(share)

    return tell


def _shell() -> Any:
    """IPython's, if this runs in one."""
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def _is_notebook() -> bool:
    return hasattr(_shell(), "kernel")


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _is_interactive() -> bool:
    is_at_a_prompt = hasattr(sys, "ps1") or _shell() is not None
    return threading.current_thread() is threading.main_thread() and (
        _is_notebook() or (is_at_a_prompt and _is_terminal())
    )


class _Bar:
    """In a notebook or on a terminal it is redrawn, and leaves nothing behind. In a log it is a line now and then."""

    def __init__(self, name: str) -> None:
        self._name, self._start = name, time.monotonic()
        self._due = self._start + _DELAY
        self._first: tuple[float, float] | None = None
        self._display: Any = None
        self._width = 0

    def tick(self, share: float) -> None:
        now = time.monotonic()
        # A resumed count starts with a share that took no time.
        if share > 0 and self._first is None:
            self._first = now, share
        if now < self._due or share >= 1:
            return
        self._due, words = now + _REDRAW, self._words(now, share)
        if _is_notebook():
            value = f' value="{share:.4f}"' if share > 0 else ""
            self._show(words, f"<progress{value}></progress> {words}")
        elif _is_terminal():
            self._width = max(self._width, len(words))
            print("\r" + words.ljust(self._width), end="", file=sys.stderr, flush=True)
        else:
            self._due = now + _REDRAW_IN_A_LOG
            print(words, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._display is not None:
            self._show("", "")
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)

    def _words(self, now: float, share: float) -> str:
        words = f"{self._name}: {_clock(now - self._start)}"
        if self._first is None:
            return words
        then, before = self._first
        left = f", about {_clock((now - then) * (1 - share) / (share - before))} left" if share > before else ""
        return f"{words}, {share:.1%} done{left}"

    def _show(self, text: str, html: str) -> None:
        bundle = {"text/plain": text, "text/html": html}
        if self._display is None:
            self._display = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
        else:
            self._display.update(bundle, raw=True)


def _clock(duration: float) -> timedelta:
    return timedelta(seconds=round(min(duration, 1e11)))
