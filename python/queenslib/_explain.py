"""The reasoning by which a person solves a puzzle."""

from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._board import Board, BoardLike, Square, native_board, wrap
from ._generate import Difficulty
from ._html import image, paragraph, table
from ._progress import Progress, watching


@dataclass(frozen=True)
class Deduction:
    """One step, and why it holds."""

    #: Only `explain` makes a "guess". After a "dead-end", the board has no solution.
    kind: Literal["only-square", "covers", "confined", "trial", "search", "dead-end", "guess"]
    difficulty: Difficulty
    #: The queen that it places, if any.
    queen: Square | None
    #: The squares on which it shows that no queen belongs.
    ruled_out: list[Square]
    #: The squares to look at.
    turns_on: list[Square]
    #: A sentence for people, which numbers from 1.
    text: str
    #: As the step leaves it: with its queen placed, and the squares that it rules out blocked.
    board: Board

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return paragraph(self.text) + image(self.board._repr_svg_(), "The board after this step")


@dataclass(frozen=True)
class Explanation:
    """How a person could solve a board."""

    #: In order. They fill the board, or else end in a dead end, unless there is an obstacle.
    steps: list[Deduction]
    solution: Board | None
    #: Whether the board has that solution and no other.
    is_unique: bool
    #: The hardest step, if they fill the board with no guess.
    difficulty: Difficulty | None
    #: Why there is no solution, if that needs no step: queens are in conflict, or a theorem says so.
    obstacle: str | None

    def __str__(self) -> str:
        return "\n".join([*(f"{number}. {step}" for number, step in enumerate(self.steps, 1)), self._conclusion()])

    def _repr_html_(self) -> str:
        rows = [(number, step.difficulty, step.text) for number, step in enumerate(self.steps, 1)]
        steps = table(["step", "difficulty", "deduction"], rows) if rows else ""
        picture = image(self.solution._repr_svg_(), "The solution") if self.solution else ""
        return steps + paragraph(self._conclusion()) + picture

    def _conclusion(self) -> str:
        if self.solution is None:
            return f"There is no solution: {self.obstacle}." if self.obstacle else "So there is no solution."
        return "That is the only solution." if self.is_unique else "That is one solution, and there are others."


def hint(board: BoardLike, *, time_limit: float | None = None, progress: Progress = None) -> Deduction | None:
    """The easiest next step. `None` if the board is full, or if each of its open squares is in some solution.

    >>> step = hint([1, None, None, None])
    >>> print(step)
    Place a queen on d3 (row 2, column 4): it is the only square left in row 2.
    >>> step.queen, step.board.columns
    ((1, 3), [1, 3, None, None])

    A board that is in conflict, or whose size is over 64, raises `InputError`.
    """
    with watching("hint", progress, time_limit) as watch:
        fields = _native.hint(native_board(board), watch)
    return None if fields is None else _deduction(fields)


def explain(board: BoardLike, *, time_limit: float | None = None, progress: Progress = None) -> Explanation:
    """Solves a board of size up to 64 by the easiest deduction each time. It guesses only where none applies.

    >>> told = explain(Board(regions=["BABB", "BBBB", "CCBB", "CDDD"]))
    >>> print(told.steps[0])
    Place a queen on b4 (row 1, column 2): it is the only square left in region A.
    >>> told.is_unique, told.difficulty
    (True, 'easy')
    """
    with watching("explain", progress, time_limit) as watch:
        fields = _native.explain(native_board(board), watch)
    steps, solution = [_deduction(step) for step in fields.pop("steps")], fields.pop("solution")
    return Explanation(steps, None if solution is None else wrap(solution), **fields)


def difficulty(board: BoardLike) -> Difficulty | None:
    """The hardest step that a puzzle needs. `None` if it needs a guess, as any with several solutions does."""
    return _native.difficulty(native_board(board))


def _deduction(fields: dict[str, Any]) -> Deduction:
    return Deduction(board=wrap(fields.pop("board")), **fields)
