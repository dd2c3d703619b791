"""Numbers on their way to and from the library."""

import operator
from decimal import Decimal
from typing import SupportsIndex

from ._errors import InputError


def integer(digits: str) -> int:
    """Unlike int(), this takes more than 4300 digits."""
    return int(Decimal(digits))


def integer_or_none(digits: str | None) -> int | None:
    return None if digits is None else integer(digits)


def shown(result: object) -> str:
    """The repr of a dataclass, which unlike the usual one takes integers of any size."""
    fields = (
        f"{name}={Decimal(value) if type(value) is int else repr(value)}"
        for name, value in vars(result).items()
    )
    return f"{type(result).__name__}({', '.join(fields)})"


def bounded(what: str, number: SupportsIndex, least: int, most: int) -> int:
    whole = operator.index(number)
    if not least <= whole <= most:
        raise InputError(f"{what} must be from {least} to {most}")
    return whole


def word(what: str, number: SupportsIndex) -> int:
    return bounded(what, number, -(2**63), 2**63 - 1)
