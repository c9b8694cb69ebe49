"""The exceptions. A file that can't be read or written raises `OSError`, and a wrong type `TypeError`."""


class QueensError(Exception):
    """The base of this package's exceptions."""


class InputError(QueensError, ValueError):
    """A board, a notation or an option is wrong, or is past a limit."""


class GaveUpError(QueensError):
    """A search ended with no answer. That is no proof that there is none."""


class TimeLimitError(GaveUpError, TimeoutError):
    """The time limit came first."""


class LedgerError(QueensError):
    """A ledger is in use, is not of this board, or contradicts itself. It is left as it was."""


class QueensWarning(UserWarning):
    """A reader had to assume something, a format left something out, or a ledger has damaged lines."""
