"""Questions about a family: a position with variables in it, and their ranges.

Ranges are written as for the commands: "n=0..100", "d=[1..9]x1..6". A condition or a claim is a Lua
expression, or a function that takes the variables by name.
"""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, Self, Unpack

from ._call import Call, command, stop_of
from ._errors import InputError
from ._numbers import integer, integer_or_none
from ._options import CheckOptions, CountOptions, GuessOptions
from ._positions import Move

Variables = dict[str, int | list[int]]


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
    assumed: str | None = None  # if it rests on a declared formula: how far that was tested


@dataclass(frozen=True)
class Pattern:
    text: str
    proved: bool  # if not, it has only been observed
    loses_if: str | None = None  # one of these is set, to an expression that `check` accepts
    value_is: str | None = None
    declaration: str | None = None  # for a file of rules: the line that gives it this formula
    checked_beyond: int = 0  # members outside the ranges on which it holds too
    ranges_beyond: list[str] = field(default_factory=list, hash=False)  # the widest samples
    # Numbers of the rules, past the ranges, near which it could not be tested.
    untested_constants: list[int] = field(default_factory=list, hash=False)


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

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        patterns = [
            Pattern(
                **each
                | {
                    "checked_beyond": int(each["checked_beyond"]),
                    "untested_constants": [int(number) for number in each["untested_constants"]],
                }
            )
            for each in data["patterns"]
        ]
        refuted = [Refuted(**each | {"at": _variables(each["at"])}) for each in data["refuted"]]
        terms = [integer(term) for term in data["terms"]]
        return cls(patterns, terms, data["terms_are"], *_coverage(data), refuted)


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
    proved: bool = False  # for numbers of any size

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["holds"], counterexample_in(data), *_coverage(data), data["proved"])


def counterexample_in(data: dict[str, Any]) -> Counterexample | None:
    if not (found := data.get("counterexample")):
        return None
    found["variables"] = _variables(found["variables"])
    found["move"] = found["move"] and Move._from_json(found["move"])
    return Counterexample(**found)


def _variables(data: dict[str, str | list[str]]) -> Variables:
    return {
        name: int(numbers) if isinstance(numbers, str) else [int(each) for each in numbers]
        for name, numbers in data.items()
    }


def _coverage(data: dict[str, Any]) -> tuple[int, int, int, str | None, str | None]:
    checked, skipped, draws = (int(data[key]) for key in ("checked", "skipped", "draws"))
    return checked, skipped, draws, data.get("stopped"), data.get("cause")


@command
def count(family: str, *ranges: str, **options: Unpack[CountOptions]) -> Counts:
    """How many members have each outcome."""
    data = Call("count", [family, *ranges], options).result()
    win, lose, draw, skipped = (integer(data[key]) for key in ("win", "lose", "draw", "skipped"))
    sums = {outcome: integer(total) for outcome, total in data.get("sums", {}).items()}
    unknown, assumed = integer_or_none(data["unknown"]), data.get("assumed")
    return Counts(
        win, lose, draw, unknown, skipped, **stop_of(data), sums=sums or None, assumed=assumed
    )


@command
def guess(family: str, *ranges: str, **options: Unpack[GuessOptions]) -> Guess:
    """Patterns that fit every outcome, or with `value` every value."""
    return Guess._from_json(Call("guess", [family, *ranges], options).result())


@command
def check(
    family: str, *ranges: str, program: Program | None = None, **options: Unpack[CheckOptions]
) -> Check:
    """Tests one of `loses_if`, `value_is` and `program`, and finds the smallest counterexample."""
    if not options.get("random"):
        options |= {"random": None, "seed": None}
    if program is not None:
        verdicts = [word for word in program.verdicts if word]
        seconds = 0 if program.time == math.inf else program.time
        own = CheckOptions(
            read=program.input, expect=program.expect, verdicts=verdicts, run_time=seconds
        )
        options = own | options
    call = Call("check", [family, *ranges], options, program=program.command if program else None)
    return Check._from_json(call.result())
