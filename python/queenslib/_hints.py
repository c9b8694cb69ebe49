"""What a reader of text takes."""

from typing import Literal, TypedDict

from ._arguments import text_or_none, whole_or_none
from .errors import InputError


class Hints(TypedDict, total=False):
    """What a reader would otherwise detect, as with the command's options of these names."""

    format: str
    size: int
    base: Literal[0, 1]
    by: Literal["row", "column"]
    diagonals: int
    queen_mark: str
    blocked_mark: str
    ignore: str
    torus: bool
    superqueens: bool
    #: Whether whatever may be a constraint is honoured or refused. By default one board is a puzzle, and many are not.
    puzzle: bool


def checked(hints: Hints) -> dict[str, object]:
    if unknown := hints.keys() - Hints.__optional_keys__:
        raise TypeError(f"a reader has no option {min(unknown)!r}; it has {', '.join(Hints.__annotations__)}")
    return {
        "format": text_or_none("format", hints.get("format")),
        "size": whole_or_none("size", hints.get("size")),
        "base": whole_or_none("base", hints.get("base"), most=1),
        "by": text_or_none("by", hints.get("by")),
        "diagonals": whole_or_none("diagonals", hints.get("diagonals")),
        "queen_mark": _mark("queen_mark", hints.get("queen_mark")),
        "blocked_mark": _mark("blocked_mark", hints.get("blocked_mark")),
        "ignore": text_or_none("ignore", hints.get("ignore")),
        "puzzle": hints.get("puzzle"),
        "torus": bool(hints.get("torus")),
        "superqueens": bool(hints.get("superqueens")),
    }


def encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"text is a string or bytes, and not {type(text).__name__}")
    return text.encode(errors="replace") if isinstance(text, str) else text


def _mark(name: str, given: str | None) -> str | None:
    mark = text_or_none(name, given)
    if mark is not None and len(mark) != 1:
        raise InputError(f"{name} must be one character, not {mark!r}")
    return mark
