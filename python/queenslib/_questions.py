"""What counts can tell about a board's solutions, without listing them.

The arguments that these share with `count` mean the same here.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import SupportsIndex

from . import _native
from ._arguments import whole, whole_or_none
from ._board import Board, BoardLike, native_board, wrap
from ._check import check_size
from ._count import count_options
from ._progress import Progress, portion, watching

# About how many times as long each size takes to count as the one before.
_GROWTH = 6.0


def counts(
    sizes: Iterable[SupportsIndex],
    *,
    torus: bool = False,
    superqueens: bool = False,
    unique: bool = False,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> dict[int, int]:
    """The count of each empty board, by its size. `pandas.Series` takes it as it is.

    >>> counts(range(4, 9))
    {4: 2, 5: 10, 6: 4, 7: 40, 8: 92}

    The options are as for `Board` and `count`, and the time limit is for each size.
    """
    if not isinstance(sizes, Iterable):
        raise TypeError(f"sizes come in a list or a range, such as range(1, 13), and not as {sizes!r}")
    boards = [Board(whole("each of sizes", size), torus=torus, superqueens=superqueens) for size in sizes]
    options = count_options(queens, unique, threads=threads)
    # A size that is past a limit is refused before the smaller ones have taken their time.
    order = sorted(set(boards), key=lambda board: -board.size)
    ends = [0.0, *accumulate(_GROWTH ** (board.size - order[0].size) for board in order)]
    found = {}
    with watching("counts", progress, time_limit) as watch:
        for board, start, end in zip(order, ends, ends[1:], strict=False):
            found[board] = _native.count(board._native, options, portion(watch, start / ends[-1], end / ends[-1]))
    return {board.size: found[board] for board in boards}


@dataclass(frozen=True)
class SymmetryReport:
    """A board's solutions, by their symmetry."""

    solutions: int
    #: Those that a half turn leaves unchanged.
    half_turn: int
    #: Those that a quarter turn does. They are among the half turn's.
    quarter_turn: int
    #: Under the rotations and reflections that keep the puzzle, as `count` gives it with `unique`.
    classes: int
    #: For each of the sizes 1, 2, 4 and 8, the number of classes that have so many solutions.
    classes_by_size: dict[int, int]


def symmetry(
    board: BoardLike,
    *,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> SymmetryReport:
    """Counts the solutions that a turn leaves unchanged, and the classes of each size.

    >>> symmetry(5)
    SymmetryReport(solutions=10, half_turn=2, quarter_turn=2, classes=2, classes_by_size={1: 0, 2: 1, 4: 0, 8: 1})
    """
    with watching("symmetry", progress, time_limit) as watch:
        return SymmetryReport(**_native.symmetry(native_board(board), count_options(queens, threads=threads), watch))


def nth(
    board: BoardLike,
    rank: int,
    *,
    unique: bool = False,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> Board | None:
    """The solution at this rank in the order of `solutions`, or `None` if there are fewer. Ranks count from 1.

    >>> nth(8, 92)
    Board([7, 3, 0, 2, 5, 1, 6, 4])
    """
    place, options = whole("rank", rank, 1, 2**128 - 1), count_options(queens, unique, threads=threads)
    with watching("nth", progress, time_limit) as watch:
        solution = _native.nth(native_board(board), place, options, watch)
    return None if solution is None else wrap(solution)


def rank(
    solution: BoardLike,
    *,
    against: BoardLike | None = None,
    unique: bool = False,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> int | None:
    """A solution's rank, from 1, in the order of `solutions`; or `None` if it is no solution.

    >>> rank([7, 3, 0, 2, 5, 1, 6, 4])
    92

    The puzzle is `against`, or else the solution's own board without its queens. With `unique`, the rank is that of
    the solution's class.
    """
    answer = native_board(solution, puzzle=False)
    puzzle = answer.changed([], answer.queens(), [], [], []) if against is None else native_board(against)
    check_size(answer, puzzle)
    with watching("rank", progress, time_limit) as watch:
        return _native.rank(puzzle, answer, count_options(queens, unique, threads=threads), watch)


def sample(
    board: BoardLike,
    count: int,
    *,
    seed: int | None = None,
    unique: bool = False,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> list[Board]:
    """So many random solutions, each exactly as likely as any other. One may come twice.

    >>> drawn = sample(12, 3, seed=1)
    >>> len(drawn), all(map(check, drawn))
    (3, True)

    The list is empty if the board has no solution. A board that is too large to count raises `InputError`.
    """
    count, seed = whole("count", count), whole_or_none("seed", seed)
    with watching("sample", progress, time_limit) as watch:
        drawn = _native.sample(native_board(board), count, seed, count_options(queens, unique, threads=threads), watch)
    return [wrap(solution) for solution in drawn]
