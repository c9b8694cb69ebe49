"""Grades for programs that should find every solution, and a gradebook for a class."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _files, _native
from ._arguments import warn, whole_or_none
from ._board import Board, BoardLike, native_board, wrap
from ._hints import Hints, checked, encoded
from ._html import bullets, image, paragraph, table
from ._progress import Progress, watching
from .errors import InputError

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

#: What a program printed, as text, its lines or a `Path`; or what a function gave: boards, or an array of solutions.
Answers: TypeAlias = str | bytes | os.PathLike[str] | Iterable[BoardLike]


@dataclass(frozen=True)
class WrongAnswer:
    """An answer that is no solution."""

    #: Its line, or its place in a list from 1; and its first fault.
    text: str
    #: The answer on the puzzle, if it could be read and is of the right size.
    board: Board | None


@dataclass(frozen=True)
class Grade:
    """How some answers compare with all the solutions. It is true if they are all of them, each once."""

    verdict: Literal["correct", "failed"]
    n: int
    #: How many there are.
    solutions: int
    #: How many were given, right or wrong.
    answers: int
    found: int
    missing: int
    repeated: int
    wrong: int
    #: Each of these lists holds up to 100.
    first_missing: list[Board]
    first_repeats: list[str]
    first_wrong: list[WrongAnswer]
    #: As the command prints it.
    text: str

    def __bool__(self) -> bool:
        return self.verdict == "correct"

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        parts = [paragraph(self.text.partition("\n")[0])]
        if self.missing:
            parts += [paragraph(f"{self.missing:,} missing, of which this is the first:")]
            parts += [image(self.first_missing[0]._repr_svg_(), "The first missing solution")]
        if self.repeated:
            parts += [paragraph(f"{self.repeated:,} repeated:"), bullets(self.first_repeats, self.repeated)]
        if self.wrong:
            parts += [paragraph(f"{self.wrong:,} wrong:"), bullets([it.text for it in self.first_wrong], self.wrong)]
            if board := self.first_wrong[0].board:
                parts += [image(board._repr_svg_(), "The first wrong answer")]
        return "".join(parts)


def grade(
    answers: Answers,
    *,
    against: BoardLike | None = None,
    unique: bool = False,
    queens: int | None = None,
    time_limit: float | None = None,
    progress: Progress = None,
    **hints: "Unpack[Hints]",
) -> Grade:
    """Grades answers that should be every solution exactly once, in any order.

    >>> bool(grade("Solution 1: 2 4 1 3\\nSolution 2: 3 1 4 2\\nDone", against=4))
    True
    >>> result = grade([[1, 3, 0, 2], [1, 3, 0, 2], [0, 1, 2, 3]])
    >>> result.found, result.missing, result.repeated, result.wrong
    (1, 1, 1, 1)

    Args:
        answers: What a program printed, in any notation and among any prose: text, its lines, or a `Path`. Or
            what a function gave: any boards, such as lists of columns from 0.
        against: The puzzle, or its size. By default, the empty board of the size that most of the first answers have.
        unique: Asks for one solution from each class of rotations and reflections.
        queens: The queens in all, the fixed ones included. By default, one in each row.
        time_limit: In seconds.
        progress: As for `count`.
        hints: For the reader of text, as `Board.parse` takes them.

    Raises:
        InputError: No answer can be read, or the puzzle is past a limit.
    """
    task = _task(against, unique, queens, hints, last=False, partial=False)
    with watching("grade", progress, time_limit) as watch:
        fields = _native.grade(_source(answers, hints), task, watch)
    for note in dict.fromkeys(fields.pop("notes")):
        warn(note)
    missing = [wrap(board) for board in fields.pop("first_missing")]
    wrong = [WrongAnswer(text, board and wrap(board)) for text, board in fields.pop("first_wrong")]
    return Grade(**fields, first_missing=missing, first_wrong=wrong)


@dataclass(frozen=True)
class GradebookRow:
    """One student's result. What is not known is `None`."""

    file: str
    #: "correct", "failed" or "unreadable"; or with `last`, "solved", "partial", "conflict" or "unreadable".
    verdict: str
    passes: bool
    #: As in a `Grade`. With `last`, just `found` and `wrong`, as 1 or 0.
    found: int | None
    missing: int | None
    repeated: int | None
    wrong: int | None
    #: Why the file, or the first of its answers that could not be read, was not.
    reason: str | None
    n: int | None


class Gradebook(Sequence[GradebookRow]):
    """A row for each student. `pandas.DataFrame` takes it as it is."""

    def __init__(self, rows: Iterable[GradebookRow], text: str, csv: str) -> None:
        self._rows, self._text, self._csv = tuple(rows), text, csv

    def to_csv(self) -> str:
        """As the command writes it: a spreadsheet will take no student's text for a formula."""
        return self._csv

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes a .csv file. It replaces another only when whole."""
        if Path(path).suffix.lower() not in {".csv", ".txt", ""}:
            raise InputError(f"a gradebook is written as CSV, so name it .csv, and not {Path(path).suffix}")
        _files.replace(path, self._csv.encode())

    @overload
    def __getitem__(self, index: int) -> GradebookRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[GradebookRow]: ...
    def __getitem__(self, index: int | slice) -> GradebookRow | Sequence[GradebookRow]:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Gradebook) else NotImplemented

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        names = ["file", "verdict", "n", "found", "missing", "repeated", "wrong", "reason"]
        return table(names, ([getattr(row, name) for name in names] for row in self))


def gradebook(
    files: Mapping[Any, Answers] | Iterable[str | os.PathLike[str]],
    *,
    against: BoardLike | None = None,
    unique: bool = False,
    queens: int | None = None,
    last: bool = False,
    partial: bool = False,
    time_limit: float | None = None,
    progress: Progress = None,
    **hints: "Unpack[Hints]",
) -> Gradebook:
    """Grades each student by themselves, as `grade` does. One whose work can't be read has a row that says why.

    >>> book = gradebook({"ada": "2 4 1 3\\n3 1 4 2", "bob": [[1, 3, 0, 2]], "eve": "Segmentation fault"}, against=4)
    >>> [(row.file, row.verdict) for row in book]
    [('ada', 'correct'), ('bob', 'failed'), ('eve', 'failed')]

    Args:
        files: Paths; or by each student's name, the answers as `grade` takes them.
        against: The puzzle, or its size. Without it, each is graded at its own size.
        last: Judges only each one's last board, where one solution was asked for.
        partial: With `last`, passes a board that lacks queens but breaks no rule.
    """
    sources: list[tuple[str, bytes | Path | tuple[str]]]
    if isinstance(files, Mapping):
        sources = [(_name(name), _source_or_fault(answers, hints)) for name, answers in files.items()]
    elif isinstance(files, str | bytes) or not isinstance(files, Iterable):
        raise TypeError('files come in a list or a dict, such as sorted(Path("answers").glob("*.txt"))')
    else:
        sources = [(_name(os.fspath(path)), Path(path)) for path in files]
    with watching("gradebook", progress, time_limit) as watch:
        rows, text, csv = _native.gradebook(sources, _task(against, unique, queens, hints, last, partial), watch)
    return Gradebook((GradebookRow(**row) for row in rows), text, csv)


def _name(name: object) -> str:
    """A file's name need not be valid Unicode."""
    return encoded(str(name)).decode()


def _task(
    against: BoardLike | None, unique: bool, queens: int | None, hints: Hints, last: bool, partial: bool
) -> dict[str, object]:
    return {
        "against": None if against is None else native_board(against),
        "queens": whole_or_none("queens", queens),
        "unique": bool(unique),
        "last": bool(last),
        "partial": bool(partial),
        "hints": checked(hints),
    }


def _source(answers: Answers, hints: Hints) -> bytes | Path:
    if isinstance(answers, os.PathLike):
        return Path(answers)
    if isinstance(answers, str | bytes):
        if len(answers) < 4096 and os.path.isfile(answers):
            raise InputError(f"{answers!r} would be graded as text; for that file, use Path")
        return encoded(answers)
    if not isinstance(answers, Iterable):
        raise TypeError(f"answers are text, a Path or a list of boards, and not {type(answers).__name__}")
    given = list(_snapshots(answers))
    if all(isinstance(line, str) for line in given):
        return encoded("\n".join(map(_as_lines, given)))
    if for_text := hints.keys() - {"size", "torus", "superqueens"}:
        raise InputError(f"{min(for_text)} is a hint for reading text, and these answers are boards")
    return "".join(map(_as_json, given)).encode()


def _source_or_fault(answers: Answers, hints: Hints) -> bytes | Path | tuple[str]:
    """A student's generator runs here, and may raise anything."""
    try:
        return _source(answers, hints)
    except Exception as error:
        return (_name(f"{type(error).__name__}: {error}"),)


def _snapshots(answers: Iterable[Any]) -> Iterator[Any]:
    """A generator may give the same list each time, and change it in between."""
    for answer in answers:
        if hasattr(answer, "tolist"):
            answer = answer.tolist()
        yield [row[:] if type(row) is list else row for row in answer] if type(answer) is list else answer


def _as_lines(text: str) -> str:
    """Text of several lines is a whole board, so a blank line parts it from the next."""
    lines = text.rstrip("\r\n")
    return f"{lines}\n" if "\n" in lines else lines


def _as_json(answer: Any) -> str:
    """A list with a column off the board is left for the reader, which counts it as a wrong answer."""
    if isinstance(answer, list | tuple) and all(type(column) is int for column in answer):
        squares = [[row, column + 1] for row, column in enumerate(answer, 1) if column != -1]
        return f'{{"n":{len(answer)},"queens":{squares}}}\n'
    if hasattr(answer, "__index__"):
        raise TypeError("answers are a list of boards, and this is one board's columns; for one board, use check")
    return wrap(native_board(answer, puzzle=False)).to_text("json")
