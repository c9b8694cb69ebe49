"""An algorithm's steps."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _native
from ._algorithms import AlgorithmLike, Options, search
from ._board import Board, BoardLike, Square, native_board

# The fields of the command's JSON that count from 1.
_SQUARES = {"square", "by", "from", "with", "mutation"}
_LISTS_OF_SQUARES = {"squares", "queens", "clash", "declined"}
_INDICES = {"row", "column", "child", "best", "parent", "against"}
_LISTS_OF_INDICES = {"rows", "parents"}


@dataclass(frozen=True)
class Step:
    """One step. Skip any event or detail that you don't know: later releases may add more."""

    #: Its place in the trace, from 0.
    index: int
    #: "start", "place", "reject", "remove", "move", "solution", "end" and others.
    event: str
    #: An index into the algorithm's pseudocode.
    line: int
    #: The square that it is about, if any.
    square: Square | None
    #: The event's other fields, as in the command's JSON, but with squares and indices from 0.
    details: dict[str, Any]
    #: A sentence for people, which numbers from 1.
    text: str

    def __str__(self) -> str:
        return self.text


def trace(
    board: BoardLike,
    *,
    algorithm: AlgorithmLike = "wirth",
    options: Options | None = None,
    all: bool = False,
    queens: int | None = None,
    seed: int | None = None,
) -> Iterator[Step]:
    """An algorithm's steps, each taken when it is asked for: to the first solution, or with `all` to the end.

    >>> [step.square for step in trace(4) if step.event == "place"][:2]
    [(0, 0), (1, 2)]

    The other arguments are as for `solve`. A board that the algorithm can't take raises `InputError` at the
    first `next`.
    """
    return _native.steps(native_board(board), search(algorithm, options, queens, seed), bool(all), _step)


def _step(told: tuple[str, str]) -> Step:
    fields = {name: _from_zero(name, value) for name, value in json.loads(told[0]).items()}
    index, event, line = fields.pop("step") - 1, fields.pop("event"), fields.pop("line") - 1
    return Step(index, event, line, fields.pop("square", None), fields, told[1])


def _from_zero(name: str, value: Any) -> Any:
    if value is None:
        return None
    if name in _SQUARES:
        return value[0] - 1, value[1] - 1
    if name in _LISTS_OF_SQUARES:
        return [(row - 1, column - 1) for row, column in value]
    if name in _INDICES:
        return value - 1
    if name in _LISTS_OF_INDICES:
        return [index - 1 for index in value]
    return Board.parse(json.dumps(value), format="json") if name == "board" else value
