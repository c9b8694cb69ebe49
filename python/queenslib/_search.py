"""One solution, or all of them."""

from collections.abc import Iterator

from . import _native
from ._algorithms import AlgorithmLike, Options, search
from ._arguments import watch, whole_or_none
from ._board import Board, BoardLike, native_board, wrap


def solve(
    board: BoardLike,
    *,
    algorithm: AlgorithmLike | None = None,
    options: Options | None = None,
    queens: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Board | None:
    """One solution, with the board's own queens; or `None` if it is proved that there is none.

    >>> solve(6)
    Board([1, 3, 5, 0, 2, 4])
    >>> solve(3) is None
    True

    Args:
        board: A `Board`, or anything that makes one, such as a size.
        algorithm: One of `algorithms()`, "exact" or "local-search". By default, it is picked for the board.
        options: That algorithm's own.
        queens: The queens in all, the fixed ones included. By default, one in each row.
        seed: Makes a random search repeatable. On an empty board, it asks for a random solution.
        threads: For the exact solver. By default, one for each core.
        time_limit: In seconds.

    Raises:
        InputError: The algorithm can't take this board, or an option is wrong.
        GaveUpError: A local search is stuck; or, as `TimeLimitError`, the time is up.
    """
    request, threads = search(algorithm, options, queens, seed), whole_or_none("threads", threads, least=1)
    solution = _native.solve(native_board(board), request, threads, watch(None, time_limit))
    return None if solution is None else wrap(solution)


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
