"""Count, solve, check and trace N-Queens boards.

>>> import queenslib
>>> queenslib.count(8)
92
>>> queenslib.solve(4).columns
[1, 3, 0, 2]

Rows and columns are indexed from 0, with row 0 at the top. Long work releases the GIL, and obeys Ctrl-C.
"""

from . import _native
from ._algorithms import Algorithm, algorithms
from ._board import Board, BoardLike, Square
from ._check import CheckReport, Conflict, check
from ._compare import Run, compare
from ._count import count
from ._search import solutions, solve
from ._trace import Step, trace
from .errors import GaveUpError, InputError, LedgerError, QueensError, QueensWarning, TimeLimitError

__version__ = _native.VERSION

# A pickle names its class by this, so it must not be a private module.
for _class in (Algorithm, Board, CheckReport, Conflict, Run, Step):
    _class.__module__ = __name__

__all__ = [
    "Algorithm",
    "Board",
    "BoardLike",
    "CheckReport",
    "Conflict",
    "GaveUpError",
    "InputError",
    "LedgerError",
    "QueensError",
    "QueensWarning",
    "Run",
    "Square",
    "Step",
    "TimeLimitError",
    "algorithms",
    "check",
    "compare",
    "count",
    "solutions",
    "solve",
    "trace",
]
