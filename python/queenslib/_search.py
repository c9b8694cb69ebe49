"""One solution, or all of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native
from ._algorithms import AlgorithmLike, Options, search
from ._arguments import whole_or_none
from ._board import Board, BoardLike, native_board, wrap
from ._progress import Progress, watching
from .errors import GaveUpError, TimeLimitError

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


def solve(
    board: BoardLike,
    *,
    algorithm: AlgorithmLike | None = None,
    options: Options | None = None,
    queens: int | None = None,
    seed: int | None = None,
    start: BoardLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> Board | None:
    """One solution, with the board's own queens and rules; or `None` if it is proved that there is none.

    >>> solve(6)
    Board([1, 3, 5, 0, 2, 4])
    >>> solve(3) is None
    True

    Args:
        board: A `Board`, or anything that makes one, such as a size.
        algorithm: One of `algorithms()`, "exact" or "local-search". By default, it is picked for the board.
        options: That algorithm's own.
        queens: The queens in all, the fixed ones included. By default, one in each row.
        seed: Makes a random search repeatable. On an empty board, it asks for a random solution, though not
            a uniform one as `sample` gives.
        start: For a local search to start from: a board with a queen in each column.
        threads: For the exact solver. By default, one for each core.
        time_limit: In seconds.
        progress: As for `count`. Most searches can't tell how far they have got.

    Raises:
        InputError: The algorithm can't take this board, or an option is wrong.
        GaveUpError: A local search is stuck; or, as `TimeLimitError`, the time is up.
    """
    report = solve_report(
        board,
        algorithm=algorithm,
        options=options,
        queens=queens,
        seed=seed,
        start=start,
        threads=threads,
        time_limit=time_limit,
        progress=progress,
    )
    if report.status == "did-not-finish":
        raise TimeLimitError(f"gave up at the time limit of {time_limit} s")
    if report.status == "gave-up":
        raise GaveUpError(f"{report.algorithm} gave up; there may still be a solution")
    return report.solution


@dataclass(frozen=True)
class SolveReport:
    """How a search went. It is true if it found a solution. A counter that the algorithm doesn't keep is `None`."""

    #: "none" is proved; "gave-up" is for a local search that is stuck, and "did-not-finish" for the time limit.
    status: Literal["solved", "none", "gave-up", "did-not-finish"]
    solution: Board | None
    #: The one that ran.
    algorithm: str
    #: The seed that was given, or that a random algorithm drew.
    seed: int | None
    seconds: float
    tests: int | None
    placements: int | None
    backtracks: int | None
    attempts: int | None
    local_optima: int | None
    steps: int | None

    def __bool__(self) -> bool:
        return self.status == "solved"


def solve_report(
    board: BoardLike,
    *,
    algorithm: AlgorithmLike | None = None,
    options: Options | None = None,
    queens: int | None = None,
    seed: int | None = None,
    start: BoardLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> SolveReport:
    """As `solve`, with the work that it took. A search that gives up is reported, and raises nothing.

    >>> report = solve_report(8, algorithm="wirth")
    >>> report.status, report.tests, report.backtracks
    ('solved', 876, 105)
    """
    request, threads = search(algorithm, options, queens, seed), whole_or_none("threads", threads, least=1)
    first = None if start is None else native_board(start)
    with watching("solve", progress, time_limit) as watch:
        fields = _native.solve(native_board(board), request, first, threads, watch)
    solution, counters = fields.pop("solution"), fields.pop("counters")
    return SolveReport(solution=None if solution is None else wrap(solution), **fields, **counters)


def solutions(
    board: BoardLike,
    *,
    unique: bool = False,
    algorithm: AlgorithmLike | None = None,
    options: Options | None = None,
    queens: int | None = None,
    seed: int | None = None,
) -> Iterator[Board]:
    """Every solution, each found when it is asked for: in lexicographic order, or in an algorithm's own.

    >>> [solution.columns for solution in solutions(4)]
    [[1, 3, 0, 2], [2, 0, 3, 1]]

    `unique` gives just one of each set of rotations and reflections. The other arguments are as for `solve`.
    A board that is past a limit raises `InputError` at the first `next`.
    """
    return _native.solutions(native_board(board), search(algorithm, options, queens, seed), bool(unique), wrap)


def solution_array(
    board: BoardLike,
    *,
    unique: bool = False,
    queens: int | None = None,
    limit: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> "NDArray[numpy.int16]":
    """Every solution, or the first `limit`, in the order of `solutions` but many times as fast. It needs NumPy.

    >>> solution_array(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]

    Each row of the array is a solution's columns, with -1 for an empty row. It holds up to 10^9 numbers, which
    is enough for the empty board of size 16.
    """
    try:
        import numpy
    except ImportError:
        raise ImportError("solution_array needs NumPy (pip install numpy); solutions does not", name="numpy") from None
    native, queens, limit = native_board(board), whole_or_none("queens", queens), whole_or_none("limit", limit, least=1)
    with watching("solution_array", progress, time_limit) as watch:
        count, columns = _native.solution_array(native, queens, bool(unique), limit, watch)
    return numpy.frombuffer(columns, dtype=numpy.int16).reshape(count, native.size())
