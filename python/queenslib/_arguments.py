"""Checks of arguments, with messages that name them."""

import numbers
import operator
import sys
import warnings
from types import FrameType
from typing import SupportsIndex

from .errors import InputError, QueensWarning


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, and not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} must be {f'at least {least}' if number < least else f'at most {most}'}, not {number}")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0, most: int = 2**64 - 1) -> int | None:
    return None if value is None else whole(name, value, least, most)


def text_or_none(name: str, value: str | None) -> str | None:
    if not (value is None or isinstance(value, str)):
        raise TypeError(f"{name} must be a string, and not {value!r}")
    return value


def name_or_auto(name: str, value: str | None) -> str | None:
    return None if text_or_none(name, value) == "auto" else value


def seconds(time_limit: float) -> float:
    if not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds, and not {time_limit!r}")
    if not time_limit > 0:
        raise InputError(f"time_limit must be above 0 seconds, not {time_limit}")
    return float(time_limit)


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, QueensWarning, stacklevel=level)
