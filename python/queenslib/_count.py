"""Exact counts, and estimates of them."""

import os
from contextlib import closing
from dataclasses import dataclass

from . import _native
from ._arguments import name_or_auto, warn, whole_or_none
from ._board import BoardLike, native_board
from ._progress import Progress, watching


def count(
    board: BoardLike,
    *,
    queens: int | None = None,
    unique: bool = False,
    method: str | None = None,
    kernel: str | None = None,
    device: int | str | None = None,
    threads: int | None = None,
    ledger: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> int:
    """The number of ways to complete a board.

    >>> count(8), count(8, unique=True), count(8, queens=2)
    (92, 12, 1288)

    Args:
        board: A `Board`, or anything that makes one, such as a size.
        queens: The queens in all, the fixed ones included. By default, one in each row.
        unique: Counts a solution and its rotations and reflections as one.
        method: "colour-split", "backtracking", "propagation" or "bitmask". By default, the fastest.
        kernel: "avx512", "avx2", "neon", "portable" or "gpu". By default, the best that the CPU has.
        device: The GPUs to use, by number or part of the name, with commas between. It implies the "gpu" kernel.
        threads: By default, one for each core.
        ledger: A file that keeps the finished work, so that the same call resumes it.
        time_limit: In seconds.
        progress: Is called on this thread with the share done, from 0 to 1, up to 20 times a second. If it
            raises an exception, that stops the count. `True` shows a bar after a second, and `False` never does;
            by default there is one in a notebook or at a prompt.

    Raises:
        InputError: The board is past a limit, an option is wrong, or a GPU is missing or fails.
        TimeLimitError: There is never a partial count.
        LedgerError: The ledger is in use, or is not of this board.
    """
    options = count_options(queens, unique, method, kernel, threads, device)
    with watching("count", progress, time_limit) as watch:
        if ledger is None:
            return _native.count(native_board(board), options, watch)
        with closing(_native.Ledger(ledger, native_board(board), options)) as opened:
            if damage := opened.damage():
                warn(damage)
            return opened.run(watch)


@dataclass(frozen=True)
class Estimate:
    """About how many solutions a board has, and what counting them would cost on this machine."""

    #: The mean of the samples. A 0 does not prove that there is no solution.
    solutions: float
    #: Infinite where a few samples outweigh the rest, since the mean may then be far too low.
    standard_error: float
    #: With `at_most`, an interval that holds the true number over 95 times in 100.
    at_least: float
    #: `None` if the samples can't bound it.
    at_most: float | None
    #: These and the seed repeat `solutions`.
    samples: int
    seed: int
    #: Summed over the threads. `None` if the board is too large to count, or the kernel is the GPU's.
    cpu_seconds: float | None
    #: Its standard error, for the colour split. Any other method's time is only a rough guide.
    cpu_seconds_error: float | None
    #: With the "gpu" kernel, the time on the first of its devices alone.
    gpu_seconds: float | None
    gpu_seconds_error: float | None
    #: What the count would use.
    method: str | None
    kernel: str
    threads: int


def estimate(
    board: BoardLike,
    *,
    samples: int | None = None,
    seed: int | None = None,
    queens: int | None = None,
    unique: bool = False,
    method: str | None = None,
    kernel: str | None = None,
    device: int | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> Estimate:
    """Estimates a count that would take too long, from random samples.

    >>> guess = estimate(10, samples=100, seed=1)
    >>> guess.at_least < 724 < guess.at_most
    True

    It samples for up to about ten seconds, unless `samples` gives their number. The other arguments are as for `count`.
    """
    options = count_options(queens, unique, method, kernel, threads, device)
    samples, seed = whole_or_none("samples", samples), whole_or_none("seed", seed)
    with watching("estimate", progress, time_limit) as watch:
        return Estimate(**_native.estimate(native_board(board), options, samples, seed, watch))


@dataclass(frozen=True)
class Device:
    """A GPU that `count` can use."""

    #: As `device` takes it.
    number: int
    name: str
    #: "vulkan", "metal" or "dx12".
    interface: str
    #: Whether it only imitates a GPU on the CPU. Such a one is used only if it is named.
    is_software: bool
    #: Whether `kernel="gpu"` would use it, with no `device`.
    is_default: bool


def devices() -> list[Device]:
    """This machine's GPUs, the real ones first."""
    return [Device(**fields) for fields in _native.devices()]


def count_options(
    queens: int | None = None,
    unique: bool = False,
    method: str | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    device: int | str | None = None,
) -> dict[str, object]:
    return {
        "queens": whole_or_none("queens", queens),
        "unique": bool(unique),
        "method": name_or_auto("method", method),
        "kernel": name_or_auto("kernel", kernel),
        "device": None if device is None else str(device),
        "threads": whole_or_none("threads", threads, least=1),
    }
