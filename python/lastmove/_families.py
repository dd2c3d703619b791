"""Questions about a family: a position with variables in it, and their ranges.

Ranges are written as for the commands: "n=0..100", "d=[1..9]x1..6". A condition or a claim is a Lua
expression, or a function that takes the variables by name.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._errors import InputError
from ._numbers import bounded, integer, integer_or_none, word
from ._positions import Move, Outcome, stop_of
from ._settings import Options, Settings, refuse_other_keywords

Variables = dict[str, int | list[int]]
Condition = str | Callable[..., object]


class FamilyOptions(Options, total=False):
    threads: int  # unless given, 1 for search and one a core for a table
    where: Condition  # keeps only some members
    unordered: bool  # takes each list, and the heaps of each term, only in rising order
    distinct: bool  # takes them only where they are all different


@dataclass(frozen=True)
class Row:
    variables: Variables
    position: str
    outcome: Outcome
    value: int | None


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    skipped: int  # members that are no position
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"
    assumed: str | None = None  # if it rests on a declared formula: how far that was tested


@dataclass(frozen=True)
class Counts:
    win: int
    lose: int
    draw: int
    unknown: int | None  # None if the work stopped before even that was known
    skipped: int
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"
    sums: dict[str, int] | None = None  # by outcome, if they were asked for
    assumed: str | None = None  # as in Table


@dataclass(frozen=True)
class Pattern:
    text: str
    proved: bool  # if not, it has only been observed
    loses_if: str | None = None  # one of these is set, to an expression that `check` accepts
    value_is: str | None = None
    declaration: str | None = None  # for a file of rules: the line that gives it this formula
    checked_beyond: int = 0  # members outside the ranges on which it holds too
    ranges_beyond: list[str] = field(default_factory=list, hash=False)  # the widest of theirs


@dataclass(frozen=True)
class Refuted:
    """A pattern that fits every member, but not one outside the ranges."""

    text: str
    at: Variables
    loses_if: str | None = None
    value_is: str | None = None


@dataclass(frozen=True)
class Guess:
    patterns: list[Pattern]  # simplest first
    terms: list[int]  # to search for in the OEIS
    terms_are: str
    checked: int
    skipped: int
    draws: int  # among those checked; they count as not lost
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"
    refuted: list[Refuted] = field(default_factory=list)


@dataclass(frozen=True)
class Program:
    """A solution to test. It is run once for each position, with no shell."""

    command: list[str]
    input: str  # what it reads: {n}, {d} and {#d} are filled in
    expect: Literal["outcome", "value", "take", "count"] = "outcome"
    verdicts: tuple[str, ...] = ("", "")  # its words for a win, a loss and perhaps a draw
    time: float = 5  # for one run

    def __post_init__(self) -> None:
        if isinstance(self.command, str):
            raise InputError("no shell is used, so give the command as a list, such as ['./a.out']")
        if self.expect not in ("outcome", "value", "take", "count"):
            raise InputError("a program can print 'outcome', 'value', 'take' or 'count'")
        if len(self.verdicts) not in (2, 3):
            raise InputError("verdicts are the words for a win, a loss and perhaps a draw")
        if not self.time >= 0:
            raise InputError("time must be seconds, such as 2.5, or 0 for no limit")
        object.__setattr__(self, "command", [str(each) for each in self.command])


@dataclass(frozen=True)
class Counterexample:
    variables: Variables
    position: str
    claimed: str
    actual: str
    move: Move | None  # the first that wins
    input: str | None  # what the program was given
    detail: str | None  # how it failed
    smallest: bool  # False if a smaller member may fail too


@dataclass(frozen=True)
class Check:
    holds: bool | None  # for the members tested; None if the work stopped
    counterexample: Counterexample | None
    checked: int
    skipped: int
    draws: int  # among those checked; they count as not lost
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"


class Family(NamedTuple):
    position: str
    ranges: tuple[str, ...]
    where: object
    unordered: bool
    distinct: bool


def _formula(formula: Condition, convert: Callable[[Any], object]) -> object:
    return formula if isinstance(formula, str) else lambda variables: convert(formula(**variables))


def _prepare(
    position: str,
    ranges: tuple[str, ...],
    options: FamilyOptions,
    value: bool = False,
    shard: tuple[int, int] = (1, 1),
) -> tuple[Family, Settings]:
    if not all(isinstance(text, str) for text in (position, *ranges)):
        raise TypeError('a family and its ranges are texts, as in "bash:k n", "k=1..5", "n=0..99"')
    refuse_other_keywords(options, FamilyOptions)
    rest: dict[str, Any] = dict(options)
    where = rest.pop("where", None)
    unordered, distinct = (bool(rest.pop(name, False)) for name in ("unordered", "distinct"))
    family = Family(position, ranges, where and _formula(where, bool), unordered, distinct)
    return family, Settings(value=value, shard=shard, **rest)


def _variables(data: dict[str, str | list[str]]) -> Variables:
    return {
        name: int(numbers) if isinstance(numbers, str) else [int(each) for each in numbers]
        for name, numbers in data.items()
    }


def _coverage(data: dict[str, Any]) -> tuple[int, int, int, str | None, str | None]:
    checked, skipped, draws = (int(data[key]) for key in ("checked", "skipped", "draws"))
    return checked, skipped, draws, data.get("stopped"), data.get("cause")


def table(
    family: str,
    *ranges: str,
    value: bool = False,
    shard: tuple[int, int] = (1, 1),
    **options: Unpack[FamilyOptions],
) -> Table:
    """The outcome of each member, and with `value` its Grundy value.

    With `shard=(k, n)` it does only share k of n, counted from 1.
    """
    lines, skipped, stopped, cause, assumed = _native.table(
        *_prepare(family, ranges, options, value, shard)
    )
    rows = [
        Row(
            _variables(row["variables"]),
            row["position"],
            row["outcome"],
            integer_or_none(row["value"]),
        )
        for row in map(json.loads, lines)
    ]
    return Table(rows, skipped, stopped, cause, assumed)


def count(
    family: str,
    *ranges: str,
    mod: int | None = None,
    sum: str | Callable[..., int] | None = None,
    **options: Unpack[FamilyOptions],
) -> Counts:
    """How many members have each outcome, perhaps modulo `mod`. `sum` is added up over them."""
    members, settings = _prepare(family, ranges, options)
    modulus = 0 if mod is None else bounded("mod", mod, 1, 2**63 - 1)
    summand = None if sum is None else _formula(sum, lambda term: word("a term of the sum", term))
    data = json.loads(_native.count(members, modulus, summand, settings))
    win, lose, draw, skipped = (integer(data[key]) for key in ("win", "lose", "draw", "skipped"))
    sums = {outcome: integer(total) for outcome, total in data.get("sums", {}).items()}
    unknown, assumed = integer_or_none(data["unknown"]), data.get("assumed")
    return Counts(
        win, lose, draw, unknown, skipped, **stop_of(data), sums=sums or None, assumed=assumed
    )


def guess(
    family: str, *ranges: str, value: bool = False, **options: Unpack[FamilyOptions]
) -> Guess:
    """Patterns that fit every outcome, or with `value` every value."""
    data = json.loads(_native.guess(*_prepare(family, ranges, options, value)))
    patterns = [
        Pattern(**each | {"checked_beyond": int(each["checked_beyond"])})
        for each in data["patterns"]
    ]
    refuted = [Refuted(**each | {"at": _variables(each["at"])}) for each in data["refuted"]]
    terms = [integer(term) for term in data["terms"]]
    return Guess(patterns, terms, data["terms_are"], *_coverage(data), refuted)


def check(
    family: str,
    *ranges: str,
    loses_if: Condition | None = None,
    value_is: str | Callable[..., int] | None = None,
    program: Program | None = None,
    random: int = 0,
    seed: int = 0,
    shard: tuple[int, int] = (1, 1),
    **options: Unpack[FamilyOptions],
) -> Check:
    """Tests one claim, and finds the smallest counterexample. With `random`, on so many members."""
    claims: list[tuple[str, object]] = []
    if loses_if is not None:
        claims.append(("loses_if", _formula(loses_if, bool)))
    if value_is is not None:
        claims.append(("value_is", _formula(value_is, lambda value: word("a value", value))))
    if program is not None:
        claims.append(("program", program))
    if len(claims) != 1:
        raise InputError("check needs one claim: loses_if, value_is or program")
    members, settings = _prepare(family, ranges, options, shard=shard)
    sample = bounded("random", random, 0, 2**63), bounded("seed", seed, 0, 2**64 - 1)
    data = json.loads(_native.check(members, *claims[0], *sample, settings))
    if found := data["counterexample"]:
        found["variables"] = _variables(found["variables"])
        found["move"] = found["move"] and Move._from_json(found["move"])
    return Check(data["holds"], found and Counterexample(**found), *_coverage(data))
