"""A board, and its notations."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, TypeAlias

from . import _files, _lists, _native, _rules
from ._arguments import text_or_none, warn, whole
from ._hints import Hints, checked, encoded
from ._rules import RegionsLike
from .errors import InputError

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

#: (row, column), from 0.
Square: TypeAlias = tuple[int, int]

#: A square as (row, column), or by its name in chess, such as "d5".
SquareLike: TypeAlias = Sequence[SupportsIndex] | str


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


# Larger boards are summed up by `repr`.
_MAX_SHOWN = 64


class Board:
    """A square board and its rules, with any queens, blocked squares and excluded diagonals. It never changes.

    >>> Board([1, 3, 0, 2]) == Board("2 4 1 3") == Board(4, queens=["b4", "d3", (2, 0), (3, 2)])
    True

    Args:
        source: A size; each row's column, with `None` or -1 for an empty row; a square matrix of 0 and 1;
            text in any notation, or its lines; a `Path` to such text; or another board. NumPy arrays serve
            as lists. With `regions`, it may be left out.
        queens: More queens. They may attack each other: `check` judges that.
        blocked: Squares that no queen may take.
        excluded_sums: Diagonals that no queen may take, by row + column.
        excluded_differences: The same, by row - column.
        torus: Whether diagonals wrap round the edges. By default, each rule is as in the source.
        superqueens: Whether a queen also moves as a knight.
        regions: Each square's region, as rows of letters, numbers or coloured squares. Each region then has one
            queen, no two touch, and long diagonals don't count. They combine with neither of the other rules.
    """

    __slots__ = ("_native",)
    _native: _native.Board

    def __init__(
        self,
        source: BoardLike | None = None,
        *,
        queens: Iterable[SquareLike] = (),
        blocked: Iterable[SquareLike] = (),
        excluded_sums: Iterable[SupportsIndex] = (),
        excluded_differences: Iterable[SupportsIndex] = (),
        torus: bool | None = None,
        superqueens: bool | None = None,
        regions: RegionsLike | None = None,
    ) -> None:
        marks = None if regions is None else _marks_of(regions)
        if source is None and marks is None:
            raise TypeError("a board needs a source, such as its size, or regions")
        if (torus or superqueens) and isinstance(source, str | os.PathLike):
            # So that the reader takes a title that names these rules as no news.
            text = encoded(source) if isinstance(source, str) else Path(source)
            source = _read(text, {"torus": bool(torus), "superqueens": bool(superqueens)}, every=False)[0]
        self._native = native_board(len(marks or ()) if source is None else source)
        if (torus, superqueens, marks) != (None, None, None):
            self._native = _rules.changed(self._native, torus, superqueens, marks)
        last = self.size - 1
        sums = [whole("an excluded sum", number, 0, 2 * last) for number in excluded_sums]
        differences = [whole("an excluded difference", number, -last, last) for number in excluded_differences]
        placed, closed = self._squares(queens), self._squares(blocked)
        if placed or closed or sums or differences:
            self._native = self._native.changed(placed, [], closed, sums, differences)

    @staticmethod
    def parse(text: str | bytes, **hints: Unpack[Hints]) -> Board:
        """Reads one board from text in any notation. Text counts as the command does: usually from 1."""
        return _read(encoded(text), hints, every=False)[0]

    @staticmethod
    def parse_all(text: str | bytes, **hints: Unpack[Hints]) -> list[Board]:
        """Reads every board in some text, such as a program's output."""
        return _read(encoded(text), hints, every=True)

    @staticmethod
    def read(path: str | os.PathLike[str], **hints: Unpack[Hints]) -> Board:
        """Reads one board from a file in any notation."""
        return _read(Path(path), hints, every=False)[0]

    @staticmethod
    def read_all(path: str | os.PathLike[str], **hints: Unpack[Hints]) -> list[Board]:
        """Reads every board in a file."""
        return _read(Path(path), hints, every=True)

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._native.size()

    @property
    def queens(self) -> list[Square]:
        """In reading order."""
        return self._native.queens()

    @property
    def columns(self) -> list[int | None]:
        """Each row's column, or `None` if it is empty. Raises `InputError` if a row has two queens."""
        columns: list[int | None] = [None] * self.size
        for row, column in self.queens:
            if columns[row] is not None:
                raise InputError(f"row {row} has two queens, which a list of columns can't hold; see Board.queens")
            columns[row] = column
        return columns

    @property
    def blocked(self) -> list[Square]:
        """In reading order."""
        return self._native.blocked()

    @property
    def excluded_sums(self) -> list[int]:
        """The excluded diagonals that rise to the right, by row + column."""
        return self._native.excluded()[0]

    @property
    def excluded_differences(self) -> list[int]:
        """The excluded diagonals that fall to the right, by row - column."""
        return self._native.excluded()[1]

    @property
    def torus(self) -> bool:
        """Whether diagonals wrap round the edges."""
        return self._native.is_torus()

    @property
    def superqueens(self) -> bool:
        """Whether a queen also moves as a knight."""
        return self._native.is_superqueens()

    @property
    def regions(self) -> list[list[str]] | None:
        """The mark of each square's region, row by row, if there are regions."""
        return self._native.regions()

    def with_queens(self, squares: Iterable[SquareLike]) -> Board:
        """A copy with these queens added."""
        return Board(self, queens=squares)

    def without_queens(self, squares: Iterable[SquareLike]) -> Board:
        """A copy with no queen on these squares."""
        return wrap(self._native.changed([], self._squares(squares), [], [], []))

    def with_blocked(self, squares: Iterable[SquareLike]) -> Board:
        """A copy with these squares blocked."""
        return Board(self, blocked=squares)

    def to_bytes(self, format: str | None = None, *, attacks: bool = False) -> bytes:
        """The board in any of the command's formats: by default a grid, or columns above size 64.

        A puzzle under other rules is by default in the regions format, or else in json.

        A warning names whatever the format can't hold; losing a queen, or the rules of a puzzle that is not
        yet solved, raises `InputError`. With `attacks`, a picture shows the squares and the queens that are attacked.
        """
        return written([self], format, attacks)

    def to_text(self, format: str | None = None, *, attacks: bool = False) -> str:
        """As `to_bytes`, for every format but png."""
        if format == "png":
            raise InputError("a png is not text: use to_bytes or write")
        return self.to_bytes(format, attacks=attacks).decode()

    def write(self, path: str | os.PathLike[str], format: str | None = None, *, attacks: bool = False) -> None:
        """Writes a file, by default in the format that its extension names. It replaces another only when whole.

        An extension that names a format which is not written, such as .pdf, raises `InputError`.
        """
        Board.write_all([self], path, format, attacks=attacks)

    @staticmethod
    def write_all(
        boards: Iterable[BoardLike], path: str | os.PathLike[str], format: str | None = None, *, attacks: bool = False
    ) -> None:
        """As `write`, for many boards: one after another, or in a picture side by side."""
        implied = _native.format_of_extension(path, text_or_none("format", format or None))
        _files.replace(path, written(boards, format or implied, attacks))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """`numpy.asarray(board)` is a matrix with 1 for each queen."""
        import numpy

        if copy is False:
            raise ValueError("a board is not stored as a matrix, so its array is always a copy")
        matrix = numpy.zeros((self.size, self.size), dtype=int if dtype is None else dtype)
        for square in self.queens:
            matrix[square] = 1
        return matrix

    def _repr_svg_(self) -> str | None:
        """A notebook draws the board, and shows the attacks if there is a conflict."""
        has_conflict = self._native.check(None)[0] == "conflict"
        try:
            return _native.write([self._native], "svg", has_conflict)[0].decode()
        except InputError:
            return None

    def __str__(self) -> str:
        if not 0 < self.size <= _MAX_SHOWN:
            return repr(self)
        if self.regions:
            return _native.write([self._native], "regions", False)[0].decode().rstrip("\n")
        grid = _native.write([self._native.with_moves(False, False)], "grid", False)[0].decode().rstrip("\n")
        return f"{grid}\n({' and '.join(rules)})" if (rules := _rules.arguments(self._native)) else grid

    def __repr__(self) -> str:
        size, queen_count = self.size, self._native.queen_count()
        parts: dict[str, Sequence[object]] = {
            name: getattr(self, name) for name in ("blocked", "excluded_sums", "excluded_differences")
        }
        rules = _rules.arguments(self._native)
        if queen_count + sum(map(len, parts.values())) > _MAX_SHOWN:
            kind = f" ({' and '.join(rules)})" if rules else ""
            return (
                f"<Board of size {size}{kind}, with {queen_count} queens and {len(parts['blocked'])} blocked squares>"
            )
        is_full = size > 0 and len({row for row, _ in self.queens}) == queen_count == size
        if not is_full:
            parts = {"queens": self.queens, **parts}
        options = "".join(f", {name}={value}" for name, value in {**parts, **rules}.items() if value)
        return f"Board({self.columns if is_full else size}{options})"

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.to_text("json"),)

    def _squares(self, squares: Iterable[SquareLike]) -> list[Square]:
        if isinstance(squares, str) or not isinstance(squares, Iterable):
            raise TypeError(f'squares come in a list, such as [(0, 1), "d5"], and not as {squares!r}')
        return [self._square(square) for square in squares]

    def _square(self, square: SquareLike) -> Square:
        if isinstance(square, str):
            return self._native.square_named(square)
        try:
            row, column = square
        except (TypeError, ValueError):
            raise TypeError(f'a square is (row, column) or a name such as "d5", and not {square!r}') from None
        row, column = (whole("a row or a column", index, -(2**64)) for index in (row, column))
        if not (0 <= row < self.size and 0 <= column < self.size):
            raise InputError(f"({row}, {column}) is off the {self.size} x {self.size} board, which counts from 0")
        return row, column


#: Whatever `Board` takes as its source. Every function takes these in place of a board.
BoardLike: TypeAlias = Board | SupportsIndex | str | os.PathLike[str] | Sequence[Any] | Array


def wrap(native: _native.Board) -> Board:
    board = Board.__new__(Board)
    board._native = native
    return board


def native_board(source: BoardLike, *, puzzle: bool = True) -> _native.Board:
    if isinstance(source, Board):
        return source._native
    given: Any = source.tolist() if hasattr(source, "tolist") else source
    if type(given) in (list, tuple) and (usual := _native.Board.of_columns(list(given))) is not None:
        return usual
    if isinstance(given, str | bytes):
        return _board_in(given, puzzle)._native
    if isinstance(given, os.PathLike):
        return Board.read(given, puzzle=puzzle)._native
    if hasattr(given, "__index__"):
        return _native.Board(whole("a board's size", given), [])
    if not isinstance(given, Sequence):
        raise TypeError(f"a board is a size, a list, an array, text or a Path, and not {type(given).__name__}")

    rows = [row.tolist() if hasattr(row, "tolist") else row for row in given]
    if rows and all(isinstance(row, str) for row in rows):
        return Board.parse("\n".join(row.rstrip("\r\n") for row in rows), puzzle=puzzle)._native
    if rows and all(isinstance(row, Sequence) for row in rows):
        if all(isinstance(cell, str) for row in rows for cell in row) and any(rows):
            grid = "\n".join(" ".join(cell.strip() or "." for cell in row) for row in rows)
            return Board.parse(grid, puzzle=puzzle)._native
        return _native.Board(len(rows), _lists.queens_of_matrix(rows))
    return _native.Board(len(rows), _lists.queens_of_columns(rows))


def written(boards: Iterable[BoardLike], format: str | None, attacks: bool) -> bytes:
    natives = [native_board(board) for board in several(boards)]
    data, lost = _native.write(natives, text_or_none("format", format), bool(attacks))
    if lost:
        warn(f"this format leaves out {' and '.join(lost)}; json holds everything")
    return data


def several(boards: Iterable[BoardLike]) -> Iterable[BoardLike]:
    if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
        raise TypeError("boards come in a list, even if there is just one")
    return boards


def _marks_of(regions: RegionsLike) -> list[list[str]]:
    given = _rules.text_or_marks(regions)
    return (Board.parse(given, format="regions").regions or []) if isinstance(given, str) else given


def _board_in(text: str | bytes, puzzle: bool) -> Board:
    try:
        return Board.parse(text, puzzle=puzzle)
    except InputError:
        if text.strip().isdigit():
            raise InputError(f"{text!r} is text, and no board; a size must be an int") from None
        if os.path.isfile(text):
            raise InputError(f"{text!r} is text, and no board; for that file, use Path or Board.read") from None
        raise


def _read(source: bytes | Path, hints: Hints, *, every: bool) -> list[Board]:
    readings = _native.read(source, checked(hints), every)
    for _, notes in readings:
        for note in notes:
            warn(note)
    return [wrap(board) for board, _ in readings]
