"""Count, solve, generate, grade and trace N-Queens boards.

>>> import queenslib
>>> queenslib.count(8)
92
>>> queenslib.solve(4).columns
[1, 3, 0, 2]

Rows and columns are indexed from 0, with row 0 at the top. Long work releases the GIL, and obeys Ctrl-C.
"""

from . import _native
from .errors import GaveUpError, InputError, LedgerError, QueensError, QueensWarning, TimeLimitError

# As typing's, which takes some milliseconds to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._algorithms import Algorithm, algorithms
    from ._board import Board, BoardLike, Square
    from ._check import CheckReport, Conflict, check
    from ._compare import Run, compare
    from ._count import Device, Estimate, count, devices, estimate
    from ._explain import Deduction, Explanation, difficulty, explain, hint
    from ._generate import generate, generate_set
    from ._grade import Grade, Gradebook, GradebookRow, WrongAnswer, grade, gradebook
    from ._heat import HeatMap, heat
    from ._picture import Picture, draw
    from ._questions import SymmetryReport, counts, nth, rank, sample, symmetry
    from ._search import SolveReport, solution_array, solutions, solve, solve_report
    from ._trace import Step, Trace, trace

__version__ = _native.VERSION

__all__ = [
    "Algorithm",
    "Board",
    "BoardLike",
    "CheckReport",
    "Conflict",
    "Deduction",
    "Device",
    "Estimate",
    "Explanation",
    "GaveUpError",
    "Grade",
    "Gradebook",
    "GradebookRow",
    "HeatMap",
    "InputError",
    "LedgerError",
    "Picture",
    "QueensError",
    "QueensWarning",
    "Run",
    "SolveReport",
    "Square",
    "Step",
    "SymmetryReport",
    "TimeLimitError",
    "Trace",
    "WrongAnswer",
    "algorithms",
    "check",
    "compare",
    "count",
    "counts",
    "devices",
    "difficulty",
    "draw",
    "estimate",
    "explain",
    "generate",
    "generate_set",
    "grade",
    "gradebook",
    "heat",
    "hint",
    "nth",
    "rank",
    "sample",
    "solution_array",
    "solutions",
    "solve",
    "solve_report",
    "symmetry",
    "trace",
]

# Each uses only those before it.
_MODULES = "board count algorithms search check picture trace compare questions heat generate explain grade"


def _load(name: str) -> object:
    """Imports only as much as is used, so that a short program, and the command, start sooner."""
    for module in _MODULES.split() if name in __all__ else ():
        for public, item in vars(__import__(f"_{module}", globals(), level=1)).items():
            if public in __all__:
                # A pickle names its class by this, so it must not be a private module.
                if isinstance(item, type) and item.__module__.startswith(f"{__name__}._"):
                    item.__module__ = __name__
                globals()[public] = item
        if name in globals():
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, "__version__"})


# A type checker would let any name pass.
if not TYPE_CHECKING:
    __getattr__ = _load
