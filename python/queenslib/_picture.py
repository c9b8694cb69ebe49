"""Pictures, which a notebook shows and a file can keep."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from . import _files
from ._board import BoardLike, several, written
from ._html import image
from .errors import InputError

# So that an endless iterator is refused. The library's own limit is lower.
_MAX_BOARDS = 100_000


@dataclass(frozen=True)
class Picture:
    """A picture's file. A notebook draws it."""

    #: The file's extension: "svg", "png" or "gif"; or "tex" or "dot", which are text for LaTeX and Graphviz.
    extension: str
    data: bytes = field(repr=False)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, whose name must fit. It replaces another only when whole."""
        suffix = Path(path).suffix.lower()
        if suffix not in {"", f".{self.extension}"} and (suffix, self.extension) != (".gv", "dot"):
            raise InputError(f"this picture is a .{self.extension} file, so it can't be named {suffix}")
        _files.replace(path, self.data)

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.extension == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.extension == "png" else None

    def _repr_html_(self) -> str | None:
        return image(self.data, "An animation of the steps", "gif") if self.extension == "gif" else None


def extension_of(format: str) -> str:
    extensions = {"svg": "svg", "png": "png", "tikz": "tex"}
    if format not in extensions:
        raise InputError(f"a picture is svg, png or tikz, and not {format!r}")
    return extensions[format]


def draw(boards: Iterable[BoardLike], format: str = "svg", *, attacks: bool = False) -> Picture:
    """Boards side by side, as "svg", "png" or "tikz": some solutions, a sheet of puzzles, or its answer key.

    >>> draw(solutions(8, unique=True)).write("twelve.svg")
    """
    extension, first = extension_of(format), list(islice(several(boards), _MAX_BOARDS))
    if not first:
        raise InputError("there are no boards to draw")
    return Picture(extension, written(first, format, attacks))
