"""Random instances and puzzles."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import text_or_none, whole, whole_or_none
from ._board import Board, wrap
from ._progress import Progress, watching
from .errors import InputError

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]


class Order(TypedDict, total=False):
    """What `generate` takes."""

    fixed: int
    blocked: int
    excluded: int
    solvable: bool
    one_solution: bool
    regions: bool
    difficulty: Difficulty | None
    torus: bool
    superqueens: bool
    seed: int | None
    time_limit: float | None
    progress: Progress


def generate(size: int, **order: Unpack[Order]) -> Board:
    """A random instance, or a puzzle with exactly one solution. The command makes the same from the same seed.

    >>> len(generate(20, fixed=5, seed=1).queens)
    5
    >>> puzzle = generate(7, regions=True, difficulty="hard", seed=1)
    >>> count(puzzle), difficulty(puzzle)
    (1, 'hard')

    Args:
        size: The board's.
        fixed: Places this many queens, which don't attack each other.
        blocked: Blocks this many squares.
        excluded: Excludes this many diagonals.
        solvable: Plants a solution, so that the instance has at least one.
        one_solution: Makes a puzzle instead, of queens and blocked squares, with no clue to spare.
        regions: Makes a puzzle of connected regions instead.
        difficulty: A puzzle's hardest step: "easy", "medium" or "hard". It implies a puzzle.
        torus: Makes it on the torus.
        superqueens: Makes it for superqueens.
        seed: By default, one is drawn.
        time_limit: In seconds.
        progress: As for `count`.

    Raises:
        InputError: No board has what is asked for, or it is past a limit.
        GaveUpError: A long search found no such puzzle; or, as `TimeLimitError`, the time is up.
    """
    return generate_set(size, 1, **order)[0]


def generate_set(size: int, count: int, **order: Unpack[Order]) -> list[Board]:
    """So many boards, as `generate` makes them, of which no two are the same even when turned or flipped.

    >>> len(set(generate_set(6, 4, regions=True, seed=1)))
    4
    """
    if unknown := order.keys() - Order.__optional_keys__:
        raise TypeError(f"generate has no option {min(unknown)!r}; it has {', '.join(Order.__annotations__)}")
    is_puzzle = order.get("one_solution") or order.get("regions") or order.get("difficulty")
    if not (is_puzzle or order.keys() & {"fixed", "blocked", "excluded"}):
        raise InputError("say what to make: fixed, blocked, excluded, one_solution, regions or difficulty")
    checked = {
        "size": whole("size", size),
        "fixed": whole("fixed", order.get("fixed", 0)),
        "blocked": whole("blocked", order.get("blocked", 0)),
        "excluded": whole("excluded", order.get("excluded", 0)),
        "difficulty": text_or_none("difficulty", order.get("difficulty")),
        "seed": whole_or_none("seed", order.get("seed")),
        **{name: bool(order.get(name)) for name in ("solvable", "one_solution", "regions", "torus", "superqueens")},
    }
    with watching("generate", order.get("progress"), order.get("time_limit")) as watch:
        return [wrap(board) for board in _native.generate(checked, whole("count", count, least=1), watch)]
