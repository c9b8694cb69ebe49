"""How many solutions use each square."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._board import Board, BoardLike, native_board, wrap
from ._count import count_options
from ._picture import Picture, extension_of
from ._progress import Progress, watching
from .errors import InputError

# The rows are all held, though a board that is nearly full can be counted at any size.
_MAX_SIZE = 4096


@dataclass(frozen=True)
class HeatMap:
    """How many of a board's solutions have a queen on each square. A notebook draws it."""

    board: Board
    #: The queens in all, if that was given.
    queens: int | None
    solutions: int
    #: From the top. A fixed queen's square is in every solution.
    rows: list[list[int]]

    def draw(self, format: str = "svg") -> Picture:
        """As "svg", "png" or "tikz", with each square darker the more solutions use it."""
        # A pickle holds only the numbers, so a picture of one needs them counted again.
        counted = self.__dict__.get("_counted") or heat(self.board, queens=self.queens).__dict__["_counted"]
        return Picture(extension_of(format), counted.draw(format))

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes a picture, in the format that the extension names."""
        extension = Path(path).suffix.lower().removeprefix(".")
        self.draw("tikz" if extension == "tex" else extension).write(path)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a heat map is not stored as a matrix, so its array is always a copy")
        return numpy.array(self.rows, dtype=dtype)

    def __str__(self) -> str:
        width = max((len(str(max(row))) for row in self.rows), default=0)
        return "\n".join(" ".join(f"{number:{width}}" for number in row) for row in self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return HeatMap, (self.board, self.queens, self.solutions, self.rows)

    def _repr_svg_(self) -> str | None:
        with suppress(InputError):
            return self.draw().data.decode()
        return None


def heat(
    board: BoardLike,
    *,
    queens: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
) -> HeatMap:
    """Counts the solutions that have a queen on each square. The options are as for `count`.

    >>> heat(8).rows[0]
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    native = native_board(board)
    if native.size() > _MAX_SIZE:
        raise InputError(f"a heat map here takes a size up to {_MAX_SIZE}, and this board's is {native.size()}")
    with watching("heat", progress, time_limit) as watch:
        counted = _native.heat(native, count_options(queens, threads=threads), watch)
    heat_map = HeatMap(wrap(native), queens, counted.solutions(), counted.rows())
    heat_map.__dict__["_counted"] = counted
    return heat_map
