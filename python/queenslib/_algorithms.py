"""The classic algorithms, and the choice of one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import SupportsIndex, TypeAlias

from . import _native
from ._arguments import whole, whole_or_none
from .errors import InputError

#: An algorithm's own options, such as {"restarts": 10}.
Options: TypeAlias = Mapping[str, float | str]


@dataclass(frozen=True)
class Algorithm:
    """What an algorithm is. Functions take it, its name or its number."""

    name: str
    #: From 0 to 7, for those of the eight-way comparison.
    number: int | None
    summary: str
    #: Whether it finds every solution, and so can prove that there is none.
    is_complete: bool
    is_random: bool
    #: A step's `line` is an index into this.
    pseudocode: list[str]
    #: Its own options, each with its help.
    options: dict[str, str]


AlgorithmLike: TypeAlias = Algorithm | str | SupportsIndex


def algorithms() -> list[Algorithm]:
    """Every classic algorithm. `solve` also takes "exact" and "local-search"."""
    return [Algorithm(**fields) for fields in _native.algorithms(None)]


def named(algorithm: AlgorithmLike) -> Algorithm:
    if isinstance(algorithm, Algorithm):
        return algorithm
    name = algorithm if isinstance(algorithm, str) else str(whole("an algorithm that is not named", algorithm))
    return Algorithm(**_native.algorithms(name)[0])


def as_flags(options: Options | None) -> list[tuple[str, str]]:
    """As the command line writes them."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict, and not {options!r}")
    return [(str(name).replace("_", "-"), str(value)) for name, value in (options or {}).items()]


def search(
    algorithm: AlgorithmLike | None, options: Options | None, queens: int | None, seed: int | None
) -> dict[str, object]:
    """What every native search takes."""
    flags = as_flags(options)
    if algorithm is None or algorithm == "auto":
        if flags:
            raise InputError("options belong to an algorithm, so name one")
        choice = None
    else:
        choice = (named(algorithm).name, flags)
    return {"algorithm": choice, "queens": whole_or_none("queens", queens), "seed": whole_or_none("seed", seed)}
