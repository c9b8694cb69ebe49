"""Judges a board as it stands."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._arguments import whole, whole_or_none
from ._board import BoardLike, Square, native_board, wrap
from ._html import bullets, image, paragraph
from .errors import InputError


@dataclass(frozen=True)
class Conflict:
    """One broken rule."""

    #: "row", "column", "diagonal", "wrapped-diagonal", "knight", "region" or "touch" for two queens; "blocked" or
    #: "excluded" for one.
    kind: str
    squares: list[Square]
    #: A sentence for people, which numbers from 1.
    text: str


@dataclass(frozen=True)
class CheckReport:
    """A verdict, with its grounds. It is true if the board is solved."""

    #: A partial board breaks no rule, but may still have no completion.
    verdict: Literal["solved", "partial", "conflict"]
    #: Every pair on a line, whether or not a queen stands between them.
    attacking_pairs: int
    #: The blocked squares and excluded diagonals under queens.
    misplaced: int
    conflicts: list[Conflict]

    def __bool__(self) -> bool:
        return self.verdict == "solved"

    if not TYPE_CHECKING:
        # Wording the conflicts takes many times as long as the check, so it waits until they are wanted.
        def __getattr__(self, name):
            if name != "conflicts":
                raise AttributeError(f"'CheckReport' object has no attribute {name!r}")
            board, limit = self._judged
            self.__dict__[name] = [Conflict(*parts) for parts in board.conflicts(limit)]
            return self.conflicts

    def __reduce__(self) -> tuple[Any, ...]:
        return CheckReport, (self.verdict, self.attacking_pairs, self.misplaced, self.conflicts)

    def _repr_html_(self) -> str:
        judged = getattr(self, "_judged", None)
        picture = image(wrap(judged[0])._repr_svg_(), "The board") if judged else ""
        sentences = [conflict.text for conflict in self.conflicts]
        return paragraph(self.verdict) + bullets(sentences, self.attacking_pairs + self.misplaced) + picture


def check(
    board: BoardLike, *, against: BoardLike | None = None, queens: int | None = None, max_conflicts: int = 100
) -> CheckReport:
    """Judges a board that should have a queen in every row, or this many queens.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> check([2, 1, 3, 0]).conflicts[0].squares
    [(0, 2), (1, 1)]

    `against` is a puzzle, whose queens, closed squares and rules the board then has too. The counts are whole, but
    only the first `max_conflicts` conflicts are listed.
    """
    native = native_board(board, puzzle=False)
    if against is not None:
        native = _as_an_answer(native, against)
    is_usual = type(max_conflicts) is int and 0 <= max_conflicts <= 100
    limit = max_conflicts if is_usual else whole("max_conflicts", max_conflicts)
    report = object.__new__(CheckReport)
    fields = report.__dict__
    fields["verdict"], fields["attacking_pairs"], fields["misplaced"] = native.check(whole_or_none("queens", queens))
    fields["_judged"] = native, limit
    return report


def check_size(answer: _native.Board, puzzle: _native.Board) -> None:
    if puzzle.size() != answer.size():
        raise InputError(f"the board's size is {answer.size()}, and its puzzle's is {puzzle.size()}")


def _as_an_answer(answer: _native.Board, puzzle: BoardLike) -> _native.Board:
    given = native_board(puzzle)
    check_size(answer, given)
    return given.changed(answer.queens(), [], answer.blocked(), *answer.excluded())
