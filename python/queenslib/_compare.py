"""Races between algorithms."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, SupportsIndex

from . import _algorithms, _native
from ._algorithms import Algorithm, AlgorithmLike, Options
from ._arguments import seconds, whole
from ._board import BoardLike, native_board, several
from ._progress import Progress, watching
from .errors import InputError


@dataclass(frozen=True)
class Run:
    """One timed run. A counter that the algorithm doesn't keep is `None`."""

    algorithm: str
    n: int
    queens: int
    seed: int | None
    #: "solved", "none", "gave-up", "did-not-finish", or "refused" if the algorithm can't take the board.
    status: str
    #: `None` unless it finished.
    solutions: int | None
    seconds: float
    tests: int | None
    placements: int | None
    backtracks: int | None
    attempts: int | None
    local_optima: int | None
    steps: int | None
    #: Which of the `boards` it was on: its key, its path, or its index.
    instance: Any = None


def compare(
    algorithms: Iterable[AlgorithmLike] | AlgorithmLike | None = None,
    sizes: Iterable[SupportsIndex] | int | None = None,
    *,
    boards: Mapping[Any, BoardLike] | Iterable[BoardLike] | None = None,
    options: Options | None = None,
    queens: Iterable[SupportsIndex] | int | None = None,
    runs: int = 1,
    all: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> list[Run]:
    """Races algorithms, one run at a time. `pandas.DataFrame` takes the result as it is.

    Each warms up before its first run on a board, and then they take turns.

    >>> [run.tests for run in compare(["wirth", "recursive"], sizes=[8])]
    [876, 876]
    >>> [(run.instance, run.status) for run in compare("exact", boards={"edge": "2 . . .", "corner": "1 . . ."})]
    [('edge', 'solved'), ('corner', 'none')]

    Args:
        algorithms: By default, the eight that have numbers. "exact" and "local-search" may race too.
        sizes: Of empty boards. With neither these nor `boards`, it looks for the largest size that each algorithm
            solves in the time limit.
        boards: The instances to race on, in a list or by name.
        options: Each goes to the algorithms that have it.
        queens: The numbers of queens to race at each size. By default, one in each row.
        runs: For each algorithm and board, with seeds that count up from `seed`.
        all: Asks for every solution, and not the first.
        seed: By default, one is drawn.
        time_limit: Seconds for each run: by default 20 with `sizes` or `boards`, and 1 without.
        progress: As for `count`, but the share moves only when a board's runs are over: once for each algorithm.
    """
    racers = _racers(algorithms, options)
    instances = _instances(sizes, boards)
    is_open_ended = sizes is None and boards is None
    race = {
        "runs": whole("runs", runs, 1, 10**6),
        "all": bool(all),
        "seed": int.from_bytes(os.urandom(4), "big") if seed is None else whole("seed", seed),
        "time_limit": (1.0 if is_open_ended else 20.0) if time_limit is None else seconds(time_limit),
    }
    heats = list(product(instances, _numbers("queens", queens)))
    # On a given board they race together, so that they can take turns.
    fields = [[racer] for racer in racers] if is_open_ended else [racers]
    results, done = [], 0
    with watching("compare", progress) as (listen, _):

        def tell(_: object = None) -> None:
            if listen and (done or not callable(progress)):
                listen(done / (len(heats) * len(racers)))

        for ((name, board), placed), field in product(heats, fields):
            heat = {**race, "algorithms": field, "board": board, "queens": placed}
            for record in _native.compare(heat, (tell, None)):
                counters = record.pop("counters")
                results.append(Run(**record, **counters, instance=name))
            for _ in field:
                done += 1
                tell()
    return results


def _instances(
    sizes: Iterable[SupportsIndex] | int | None, boards: Mapping[Any, BoardLike] | Iterable[BoardLike] | None
) -> list[tuple[Any, _native.Board | None]]:
    if boards is None:
        return [(None, None if size is None else native_board(size)) for size in _numbers("sizes", sizes)]
    if sizes is not None:
        raise InputError("give sizes or boards, and not both")
    if isinstance(boards, Mapping):
        return [(name, native_board(board)) for name, board in boards.items()]
    return [
        (os.fspath(board) if isinstance(board, os.PathLike) else index, native_board(board))
        for index, board in enumerate(several(boards))
    ]


def _racers(
    given: Iterable[AlgorithmLike] | AlgorithmLike | None, options: Options | None
) -> list[tuple[str, list[tuple[str, str]]]]:
    chosen: list[Algorithm]
    if given is None:
        chosen = [_algorithms.named(number) for number in range(8)]
    elif isinstance(given, str) or not isinstance(given, Iterable):
        chosen = [_algorithms.named(given)]
    else:
        chosen = [_algorithms.named(algorithm) for algorithm in given]
    flags = _algorithms.as_flags(options)
    for name, _ in flags:
        if not any(name in algorithm.options for algorithm in chosen):
            raise InputError(f"none of these algorithms has the option {name!r}")
    return [(algorithm.name, [flag for flag in flags if flag[0] in algorithm.options]) for algorithm in chosen]


def _numbers(name: str, given: Iterable[SupportsIndex] | int | None) -> list[int | None]:
    if given is None:
        return [None]
    return [whole(f"each of {name}", number) for number in (given if isinstance(given, Iterable) else [given])]
