"""A board's rules, to and from the arguments of `Board`."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _native
from ._arguments import whole
from .errors import InputError

#: Text, its lines, or rows of marks. A NumPy array of numbers serves too.
RegionsLike: TypeAlias = str | Iterable[Any]


def text_or_marks(regions: RegionsLike) -> str | list[list[str]]:
    """Text is for the reader to split."""
    given: Any = regions.tolist() if hasattr(regions, "tolist") else regions
    if isinstance(given, str):
        return given
    rows = list(given) if isinstance(given, Iterable) else [given]
    if rows and all(isinstance(row, str) for row in rows):
        return "\n".join(row.rstrip("\r\n") for row in rows)
    if any(isinstance(row, str | bytes) or not isinstance(row, Iterable) for row in rows):
        raise TypeError(f'regions are rows of marks, such as ["AAB", "ACB", "CCB"], and not {regions!r:.60}')
    return [[mark if isinstance(mark, str) else str(whole("a region's number", mark)) for mark in row] for row in rows]


def changed(
    board: _native.Board, torus: bool | None, superqueens: bool | None, marks: list[list[str]] | None
) -> _native.Board:
    """What is `None` stays as it is."""
    is_torus = board.is_torus() if torus is None else bool(torus)
    is_superqueens = board.is_superqueens() if superqueens is None else bool(superqueens)
    marks = board.regions() if marks is None else marks
    if marks is None:
        return board.with_moves(is_torus, is_superqueens)
    if is_torus or is_superqueens:
        raise InputError(f"regions don't combine with {'the torus' if is_torus else 'superqueens'}")
    return board.with_regions(marks)


def arguments(board: _native.Board) -> dict[str, object]:
    """Those that give a plain board these rules."""
    rows = board.regions() or []
    is_terse = all(len(mark) == 1 and mark.isascii() and mark.isalpha() for row in rows for mark in row)
    regions = ["".join(row) for row in rows] if is_terse else rows
    rules = {"torus": board.is_torus(), "superqueens": board.is_superqueens(), "regions": regions}
    return {name: value for name, value in rules.items() if value}
