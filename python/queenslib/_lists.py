"""Boards from lists and arrays."""

from collections.abc import Sequence
from typing import Any

from ._arguments import whole
from .errors import InputError


def queens_of_columns(columns: Sequence[Any]) -> list[tuple[int, int]]:
    """`None` or -1 is an empty row."""
    size = len(columns)
    queens = []
    for row, column in enumerate(columns):
        # The usual case first: there may be millions.
        if type(column) is not int or not 0 <= column < size:
            if column is None or (column := whole(f"row {row}'s column", column, -1)) == -1:
                continue
            if column >= size:
                hint = "; a list counts from 0, and Board.parse reads text that counts from 1" if column == size else ""
                raise InputError(f"row {row}'s column is {column}, and the last one is {size - 1}{hint}")
        queens.append((row, column))
    return queens


def queens_of_matrix(rows: Sequence[Sequence[Any]]) -> list[tuple[int, int]]:
    """1 or `True` is a queen."""
    size = len(rows)
    queens = []
    for row, cells in enumerate(rows):
        if len(cells) != size:
            hint = "; for (row, column) pairs, write Board(size, queens=pairs)" if len(cells) == 2 else ""
            raise InputError(f"a matrix must be square, and row {row} of {size} has length {len(cells)}{hint}")
        for column, cell in enumerate(cells):
            if cell not in (0, 1):
                hint = "for a grid of regions, write Board(regions=grid)"
                raise InputError(f"a matrix holds 0 and 1, and ({row}, {column}) is {cell!r}; {hint}")
            if cell:
                queens.append((row, column))
    return queens
