"""Exact counts."""

import os
from contextlib import closing

from . import _native
from ._arguments import Progress, name_or_auto, warn, watch, whole_or_none
from ._board import BoardLike, native_board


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
    progress: Progress | None = None,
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
            raises an exception, that stops the count.

    Raises:
        InputError: The board is past a limit, an option is wrong, or a GPU is missing or fails.
        TimeLimitError: There is never a partial count.
        LedgerError: The ledger is in use, or is not of this board.
    """
    options, watching = count_options(queens, unique, method, kernel, threads, device), watch(progress, time_limit)
    if ledger is None:
        return _native.count(native_board(board), options, watching)
    with closing(_native.Ledger(ledger, native_board(board), options)) as opened:
        if damage := opened.damage():
            warn(damage)
        return opened.run(watching)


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
