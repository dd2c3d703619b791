"""Questions about a game on single heaps: its values, their period, and its misère quotient."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import InitVar, dataclass, field
from pathlib import Path
from typing import Any, Unpack, overload

from . import _html, _native
from ._call import Call, command, stop_of
from ._numbers import integer_or_none
from ._options import PeriodOptions, QuotientOptions, SequenceOptions, SurveyOptions, VerifyOptions
from ._proofs import Proof
from ._rules import AnyRules, as_rules


@dataclass(frozen=True, eq=False)
class Sequence(_native.Values):
    """The Grundy values of the heaps from `start` on, as a read-only buffer of 16 or 32 bits each.

    `numpy.asarray(sequence)` and `memoryview(sequence)` make no copy.
    """

    buffer: InitVar[_native.Values]
    rules: str
    start: int
    max: int | None
    max_at: int | None  # the first heap that has it
    zeros: int
    last_zero: int | None
    rare_count: int | None
    last_rare: int | None
    stopped: str | None  # why it ends early, if it does
    cause: str | None = None  # of that stop, such as "time"

    def __post_init__(self, buffer: _native.Values) -> None:
        super().__init__(buffer)

    @property
    def values(self) -> memoryview:
        return memoryview(self)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[int]:
        return iter(self.values)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> memoryview: ...
    def __getitem__(self, index: int | slice) -> int | memoryview:
        return self.values[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and (vars(self), self.values) == (
            vars(other),
            other.values,
        )

    def _repr_html_(self) -> str:
        shown = self.values[: _html.MOST_IN_A_LINE]
        heaps = range(self.start, self.start + len(shown))
        facts = {
            "Rules": self.rules,
            "Heaps": f"{self.start} to {self.start + len(self) - 1}" if len(self) else None,
            "Largest": self.max_at is not None and f"{self.max}, first at heap {self.max_at}",
            "Stopped": self.stopped,
        }
        is_cut = len(self) > len(shown)
        return _html.whole(
            _html.facts(facts),
            _html.line("heap", heaps, "value", shown, is_cut),
            _html.image(_native.draw_sequence(self, self.rules, self.start)) if is_cut else "",
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _restored_sequence, (self.values.tobytes(), self.values.itemsize, vars(self))


def _restored_sequence(data: bytes, width: int, fields: dict[str, Any]) -> Sequence:
    return Sequence(_native.Values(data, width), **fields)


@dataclass(frozen=True)
class Repetition:
    """From the preperiod on, heap n + period has the value of heap n plus the saltus."""

    period: int
    preperiod: int
    saltus: int


@dataclass(frozen=True)
class Period:
    rules: str
    proved: bool
    period: int | None  # these three are None unless it is proved
    preperiod: int | None
    saltus: int | None
    observed: Repetition | None  # failing that: it holds as far as values were computed
    computed: int  # the last heap
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"
    outcomes: bool = False  # whether it is the period of wins and losses


@dataclass(frozen=True)
class Quotient:
    """A misère sum of heaps is lost exactly when their elements multiply to a losing one."""

    rules: str
    complete: bool  # whether it is proved for heaps of any size
    to: int  # it is exact up to this heap in any case
    order: int
    losing: int  # how many elements lose
    losing_elements: list[str]
    heap_elements: list[str] = field(repr=False)
    period: int | None
    preperiod: int | None
    presentation: str
    certificate: str = field(repr=False)  # JSON, with the multiplication table
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"


@dataclass(frozen=True)
class Verification:
    valid: bool | None  # None if a limit stopped the check
    reason: str
    position: str | None  # one that disproves the certificate
    cause: str | None = None  # set if the check was stopped


@dataclass(frozen=True)
class Survey:
    """Of the `games` in this shard, those that `out` had are `skipped`, and the others are `done`.

    `proved` counts among those done. The `results` are periods, or with `misere` quotients without
    certificates. With `out` they are only in that file.
    """

    results: list[Any]
    games: int
    skipped: int
    done: int
    proved: int
    stopped: str | None = None
    cause: str | None = None  # of that stop, such as "time"


def _call(name: str, rules: str | AnyRules, to: int | None, options: Mapping[str, Any]) -> Call:
    if isinstance(rules, str):
        return Call(name, [rules], options, to=to)
    own = as_rules(rules)
    return Call(name, [own.name], options, to=to, rules=own)


def _numbers(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: integer_or_none(data[key]) for key in keys}


def _period_from(data: dict[str, Any]) -> Period:
    shape = ("period", "preperiod", "saltus")
    return Period(
        rules=data["rules"],
        proved=data["proved"],
        outcomes=data.get("outcomes", False),
        observed=data["observed"] and Repetition(**_numbers(data["observed"], *shape)),
        **stop_of(data),
        **_numbers(data, "computed", *shape),
    )


def _quotient_from(data: dict[str, Any], certificate: str = "") -> Quotient:
    data.pop("survey", None)
    numbers = _numbers(data, "to", "period", "preperiod")
    return Quotient(**{"stopped": None, **data, **numbers, "certificate": certificate})


@command
def sequence(rules: str | AnyRules, to: int, **options: Unpack[SequenceOptions]) -> Sequence:
    """The values of the heaps from `start` to `to`. There is no time limit unless given."""
    text, values, _ = _call("sequence", rules, to, options).run()
    data = json.loads(text)
    summary = _numbers(data, "max", "max_at", "zeros", "last_zero", "rare_count", "last_rare")
    return Sequence(values, data["rules"], int(data["from"]), **summary, **stop_of(data))


def misere_sequence(rules: str | AnyRules, to: int, **options: Unpack[SequenceOptions]) -> Sequence:
    """As `sequence`, but of misère values: a heap that has no move counts as 1."""
    options["misere"] = True
    return sequence(rules, to, **options)


@command
def period(
    rules: str | AnyRules, to: int | None = None, **options: Unpack[PeriodOptions]
) -> Period:
    """Computes values until they prove a period, or reach `to`. No time limit unless given."""
    return _period_from(_call("period", rules, to, options).result())


@command
def survey(patterns: str, to: int, **options: Unpack[SurveyOptions]) -> Survey:
    """The period of every game that matches, such as "0.?7 4.?". No time limit unless given."""
    *lines, totals = Call("survey", [patterns], options, to=to).results()
    read = _quotient_from if options.get("misere") else _period_from
    return Survey([read(line) for line in lines], **totals)


@command
def quotient(
    rules: str | AnyRules, to: int | None = None, **options: Unpack[QuotientOptions]
) -> Quotient:
    """The misère quotient. Many never stop growing, so give a last heap or a time limit."""
    line, certificate = _call("quotient", rules, to, options).run()[0].split("\n", 1)
    return _quotient_from(json.loads(line), certificate)


@command
def verify(
    certificate: str | bytes | os.PathLike[str] | Quotient | Proof,
    rules: AnyRules | None = None,
    **options: Unpack[VerifyOptions],
) -> Verification:
    """Checks a certificate for all positions: its text, its Path, or a Quotient's or Proof's.

    A quotient of your own game needs its rules.
    """
    if isinstance(certificate, Quotient | Proof):
        certificate = certificate.certificate
    if isinstance(certificate, os.PathLike):
        certificate = Path(certificate).read_bytes()
    if isinstance(certificate, str):
        certificate = certificate.encode()
    return Verification(**Call("verify", ["-"], options, input=certificate, rules=rules).result())
