"""An algorithm's steps."""

import json
import os
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._algorithms import AlgorithmLike, Options, named, search
from ._arguments import whole
from ._board import Board, BoardLike, Square, native_board, wrap
from ._html import image, paragraph, table
from ._picture import Picture
from ._progress import Progress, watching
from .errors import InputError

# The fields of the command's JSON that count from 1.
_SQUARES = {"square", "by", "from", "with", "mutation"}
_LISTS_OF_SQUARES = {"squares", "queens", "clash", "declined"}
_INDICES = {"row", "column", "child", "best", "parent", "against"}
_LISTS_OF_INDICES = {"rows", "parents"}

# In a notebook, where a trace may have no end.
_STEPS_SHOWN = 12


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

    @property
    def board(self) -> Board:
        """The board as this step leaves it. The fixed queens arrive by steps of their own."""
        kept = self.__dict__["_board"]
        return kept if isinstance(kept, Board) else wrap(kept.board())

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_board": self.board} if "_board" in self.__dict__ else self.__dict__

    def _repr_html_(self) -> str:
        return paragraph(f"Step {self.index + 1}: {self.text}") + image(self.board._repr_svg_(), "The board")


class Trace(_native.Items):
    """An iterator of an algorithm's steps. A notebook draws the first few, and uses none of them up."""

    _request: dict[str, object]

    if TYPE_CHECKING:

        def __next__(self) -> Step: ...

    def figure(
        self,
        kind: Literal["tree", "dot", "sheet", "gif"],
        *,
        skip: int = 0,
        limit: int | None = None,
        time_limit: float | None = None,
        progress: Progress = None,
    ) -> Picture:
        """Draws the run from its start, wherever the iterator has got to.

        Args:
            kind: The search "tree", or the same as "dot" for Graphviz; a "sheet" of the steps, or a "gif" of them.
            skip: Leaves out the first so many steps, except from a tree.
            limit: Ends the run after so many steps. A run that the figure can't hold raises `InputError`, which
                says what limit would fit.
        """
        first = whole("skip", skip, most=2**64 - 2) + 1
        last = 2**64 - 1 if limit is None else whole("limit", limit, least=first)
        with watching("figure", progress, time_limit) as watch:
            return Picture(*_native.figure(self._request, kind, first, last, watch))

    def _repr_html_(self) -> str:
        try:
            steps = list(islice(_native.steps(self._request, _step), _STEPS_SHOWN + 1))
        except InputError as error:
            return paragraph(f"This can't be traced: {error}.")
        rest = paragraph(f"These are the first {_STEPS_SHOWN} steps.") if len(steps) > _STEPS_SHOWN else ""
        try:
            return image(self.figure("sheet", limit=_STEPS_SHOWN).data, "The board at each step") + rest
        except InputError:
            return table(["step", "what happens"], enumerate(steps[:_STEPS_SHOWN], 1)) + rest


def trace(
    board: BoardLike,
    *,
    algorithm: AlgorithmLike | None = None,
    options: Options | None = None,
    all: bool = False,
    queens: int | None = None,
    seed: int | None = None,
    start: BoardLike | None = None,
    calls: bool = False,
    successors: bool = False,
) -> Trace:
    """An algorithm's steps, each taken when it is asked for: to the first solution, or with `all` to the end.

    >>> [step.square for step in trace(4) if step.event == "place"][:2]
    [(0, 0), (1, 2)]

    The algorithm is by default "wirth", or with a `start` "hill-climbing". `calls` makes a step of each recursive
    call and each return, and `successors` one that weighs every move of a local search. The other arguments are as
    for `solve`. A board that the algorithm can't take raises `InputError` at the first `next`.
    """
    if algorithm is None or algorithm == "auto":
        algorithm = "wirth" if start is None else "hill-climbing"
    chosen = named(algorithm)
    # A figure runs the search again, so it needs the same seed.
    if seed is None and chosen.is_random:
        seed = int.from_bytes(os.urandom(4), "big")
    request = {
        "board": native_board(board),
        "search": search(chosen, options, queens, seed),
        "start": None if start is None else native_board(start),
        "all": bool(all),
        "calls": bool(calls),
        "successors": bool(successors),
    }
    steps = Trace(_native.steps(request, _step))
    steps._request = request
    return steps


def _step(told: tuple[str, str, _native.Moment]) -> Step:
    fields = {name: _from_zero(name, value) for name, value in json.loads(told[0]).items()}
    index, event, line = fields.pop("step") - 1, fields.pop("event"), fields.pop("line") - 1
    step = Step(index, event, line, fields.pop("square", None), fields, told[1])
    step.__dict__["_board"] = told[2]
    return step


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
