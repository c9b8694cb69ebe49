"""Times the installed queenslib against its targets: `PYTHON benches/wheel.py`, with a Python that has it and NumPy."""

import functools
import statistics
import time
import timeit
from collections.abc import Callable

import numpy

import queenslib

RUNS = 5
CHECKS = 50_000


def median_seconds(work: Callable[[], object], calls: int) -> tuple[float, float]:
    """For each call: wall time, and the CPU time of all threads."""
    start = time.process_time()
    wall = statistics.median(timeit.repeat(work, number=calls, repeat=RUNS))
    return wall / calls, (time.process_time() - start) / (RUNS * calls)


def report(work: str, seconds: tuple[float, float], target: float, unit: str) -> None:
    wall, cpu = (figure * {"s": 1, "µs": 1e6}[unit] for figure in seconds)
    measured = f"{wall:.2f} {unit}, and {cpu:.2f} of CPU"
    print(f"{work:<44} {measured:<40} under {target} {unit}: {'met' if wall < target else 'MISSED'}")


def main() -> None:
    array = queenslib.solution_array(14)
    rows = numpy.arange(14)
    for lines in (array, array + rows, array - rows):
        assert numpy.diff(numpy.sort(lines)).all(), "two queens share a line"
    assert len(array) == len({solution.tobytes() for solution in array}) == 365_596
    report("every solution of 14, as an array", median_seconds(lambda: queenslib.solution_array(14), 1), 0.5, "s")

    solved, in_conflict = [0, 4, 7, 5, 2, 6, 1, 3], [0, 2, 4, 6, 1, 3, 5, 7]
    boards: list[tuple[str, queenslib.BoardLike, str]] = [
        ("a Board", queenslib.Board(solved), "solved"),
        ("a list", solved, "solved"),
        ("a row of an array", numpy.array(solved), "solved"),
        ("a list with a conflict", in_conflict, "conflict"),
    ]
    for name, board, verdict in boards:
        assert queenslib.check(board).verdict == verdict
        report(f"check of 8 x 8, as {name}", median_seconds(functools.partial(queenslib.check, board), CHECKS), 5, "µs")


if __name__ == "__main__":
    main()
