"""`python -m queenslib.ray N --ledger FILE [--address ADDRESS]`: a count on a Ray cluster."""

import argparse
import importlib.util
import os
import sys
import time
from contextlib import closing
from datetime import timedelta

from . import _cluster, _native
from ._board import Board
from ._count import count_options
from .errors import QueensError

__all__ = ["main"]

_BAD_INPUT, _INTERRUPTED = 2, 130
_RESUME = "finished work is kept, and the same command resumes it"


def main(arguments: list[str] | None = None) -> int:
    """Runs the command line, and gives its exit status."""
    options = _parser().parse_args(arguments)
    try:
        print(_count(options))
    except KeyboardInterrupt:
        _say(f"interrupted, with no count; {_RESUME}")
        return _INTERRUPTED
    except (QueensError, OSError) as error:
        _say(f"error: {error}")
        return _BAD_INPUT
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m queenslib.ray",
        description="Counts the solutions of a board on a Ray cluster. The same command resumes a count that was cut "
        "short, and so does queens count with the same ledger.",
    )
    parser.add_argument("board", metavar="N", help="a size, a file in any notation, or the board itself")
    parser.add_argument("--ledger", metavar="FILE", required=True, help="the record of finished work")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--address", help="a cluster to join: auto, HOST:6379 or ray://HOST:10001 (default: start a local Ray)"
    )
    where.add_argument(
        "--cpus", metavar="C", type=_at_least_one, help="the local Ray's cores (default: all that this process may use)"
    )
    parser.add_argument("--kernel", help="avx512, avx2, neon, portable or gpu (default: each CPU's best)")
    parser.add_argument("--unique", action="store_true", help="count rotations and reflections as one")
    parser.add_argument(
        "--in-flight", metavar="K", type=_at_least_one, help="the most blocks handed out at once (default: 2 a core)"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress and no notes")
    return parser


def _at_least_one(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"it must be a whole number from 1, and not {text!r}")
    return int(text)


def _board(argument: str) -> Board:
    if argument.removeprefix("-").isdecimal():
        return Board(int(argument))
    if os.path.exists(argument):
        return Board.read(argument)
    try:
        return Board.parse(argument)
    except QueensError as error:
        raise QueensError(f"{argument!r} is not a size, a file or a board ({error})") from None


def _check_installed(address: str | None) -> None:
    if importlib.util.find_spec("ray") is None:
        raise QueensError("Ray is not installed; it comes with this package's ray extra, or by: pip install ray")
    if address and address.startswith("ray://"):
        try:
            importlib.import_module("grpc")
        except ImportError:
            raise QueensError(
                'a ray:// address needs Ray Client, here and on the head: pip install "ray[client]"'
            ) from None


def _count(options: argparse.Namespace) -> int:
    _check_installed(options.address)
    # The workers may have a kernel that this machine lacks.
    kernel = _native.check_kernel(None if options.kernel == "auto" else options.kernel)
    board = _board(options.board)
    with closing(_native.Ledger(options.ledger, board._native, count_options(unique=options.unique))) as ledger:
        blocks, left = ledger.block_count(), len(ledger.blocks_left())
        if not options.quiet:
            if damage := ledger.damage():
                _say(f"note: {damage}; any work that is lost is done again")
            if left < blocks:
                name = "".join(mark if mark.isprintable() else "?" for mark in str(options.ledger))
                _say(f"note: {name} already has {blocks - left} of the {blocks} blocks to count")
        if left:
            _count_on_ray(ledger, kernel, options)
        return ledger.run((None, None))


def _count_on_ray(ledger: _native.Ledger, kernel: str | None, options: argparse.Namespace) -> None:
    address = None if options.address == "local" else options.address
    # Ray finds only some makers' GPUs by itself.
    gpus = _native.gpu_count() if kernel == "gpu" and not address else None
    unit = "GPU" if kernel == "gpu" else "core"
    try:
        with _cluster.connection(address, options.cpus, gpus), closing(_Meter(ledger, unit, options.quiet)) as meter:
            _cluster.hand_out(ledger, kernel, options.in_flight, meter.tick)
    except Exception as error:
        # Ray's errors have many classes, and a worker's comes wrapped in its traceback.
        cause = getattr(error, "cause", None) or error
        source = "" if isinstance(cause, QueensError) or getattr(cause, "filename", None) else "Ray failed: "
        raise QueensError(f"{source}{str(cause).strip().rstrip('.')}; {_RESUME}") from None


class _Meter:
    """One line on a terminal, redrawn; or in a log, a line a minute."""

    def __init__(self, ledger: _native.Ledger, unit: str, quiet: bool) -> None:
        self._unit = unit
        self._ledger, self._head_start, self._start = ledger, ledger.share_done(), time.monotonic()
        self._is_terminal = sys.stderr.isatty() and not quiet
        self._interval = float("inf") if quiet else 1.0 if self._is_terminal else 60.0
        self._due = self._start + self._interval

    def tick(self, units: int) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due, done = now + self._interval, self._ledger.share_done()
        where = f"on {units} {self._unit}s" if units else f"waiting for the cluster to have a {self._unit}"
        line = f"{done:.2%} done, {where}"
        if done > self._head_start:
            left = (now - self._start) * (1 - done) / (done - self._head_start)
            line += f", about {timedelta(seconds=round(min(left, 1e11)))} left"
        print(f"\r{line}\x1b[K" if self._is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._is_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
