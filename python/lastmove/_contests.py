"""Contest problems: their input answered, their solution written, and their tests made."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from ._call import Call, command, stop_of
from ._errors import InputError
from ._families import Check, Guess
from ._numbers import integer, integer_or_none, shown
from ._options import BatchOptions, ExportOptions, GenerateOptions, JudgeOptions, LosingOptions
from ._positions import Answer, Outcome

Input = str | bytes | os.PathLike[str]


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    card: int | None  # the smallest that wins
    stopped: str | None
    cause: str | None


@dataclass(frozen=True)
class Losing:
    starts: list[tuple[int, ...]]  # the numbers of each, in order
    stopped: str | None
    cause: str | None
    assumed: str | None = None  # if it rests on a declared formula: how far that was tested

    __repr__ = shown


@dataclass(frozen=True)
class Export:
    """It has a program, or else one of the others says why not."""

    source: str | None  # one file of C++17
    guess: Guess | None = None  # if no rule was found
    check: Check | None = None  # if the claim is false, or its test was stopped
    stopped: str | None = None
    cause: str | None = None  # of that stop, such as "time"
    basis: str | None = None  # what it rests on: "theorem", "proof", "table" or "observation"
    obstacles: tuple[str, ...] = ()  # why each way that was tried will not do


@dataclass(frozen=True)
class Generated:
    """How many tests were written, with how many cases and losses in all: none if it `stopped`.

    If they rest on a formula that the rules declare, `assumed` says how far that was tested.
    """

    tests: int
    cases: int
    losses: int
    stopped: str | None
    cause: str | None
    assumed: str | None
    failed: tuple[int | None, ...] = ()  # for each `wrong` program, a test that it fails
    faults: tuple[str, ...] = ()  # and how


def _bytes_of(source: Input, options: Mapping[str, Any]) -> bytes:
    if isinstance(source, str):  # as if it were one of the files
        return source.encode(options.get("encoding") or "utf-8", "surrogateescape")
    return source if isinstance(source, bytes) else Path(source).read_bytes()


@command
def judge(problem: Input, **options: Unpack[JudgeOptions]) -> Judgement:
    """The card problem, as text, bytes or a Path: a deck, and the cards that may be taken first."""
    data = Call("judge", [], options, input=_bytes_of(problem, options)).result()
    return Judgement(data["outcome"], integer_or_none(data["card"]), **stop_of(data))


def _answer_or_error(data: dict[str, Any]) -> Answer | InputError:
    if error := data.get("error"):
        return InputError(error["message"], error["line"], error["column"], error["cause"])
    return Answer._from_json(data)


@command
def batch(
    cases: Input, game: str = "", **options: Unpack[BatchOptions]
) -> list[Answer | InputError]:
    """An answer for each case of a text, bytes or a Path. A bad case gives its error instead.

    An input that would fit another layout raises InputError, unless `layout` has "lines".
    With a template such as `read="{n} {k}"`, the game has those variables: "bash:k n".
    With `print` or `verdicts`, each answer has the line that a judge expects as `printed`.
    """
    call = Call("batch", [game], options, input=_bytes_of(cases, options))
    return [_answer_or_error(data) for data in call.results()]


@command
def losing(
    game: str, to: int | str | None = None, *ranges: str, **options: Unpack[LosingOptions]
) -> Losing:
    """The losses of a family, as in losing("nim a b", "a=0..9", "b=0..9").

    Or those of a game on one heap or a fixed number, with no heap above `to`.
    """
    if isinstance(to, str) and "=" in to:
        ranges = (to, *ranges)
        to = None
    data = Call("losing", [game, *ranges], options, to=to).result()
    starts = [tuple(map(integer, heaps)) for heaps in data["starts"]]
    return Losing(starts, **stop_of(data), assumed=data.get("assumed"))


@command
def export(family: str, *ranges: str, **options: Unpack[ExportOptions]) -> Export:
    """A one-file solution for an online judge. It needs `read`, unless the family is "cards".

    It is right and quick on all the `limits`. It answers by a theorem, a proof, a table, or last by
    what `guess` finds on the ranges; or by `loses_if` or `value_is`, once that is tested there.
    These and `where` must be Lua expressions, since they are printed.
    """
    data = Call("export", [family, *ranges], options).result()
    return Export(
        data.get("source"),
        Guess._from_json(data) if "patterns" in data else None,
        Check._from_json(data) if "holds" in data else None,
        **stop_of(data),
        basis=data.get("basis"),
        obstacles=tuple(data.get("obstacles", ())),
    )


@command
def generate(family: str, *ranges: str, **options: Unpack[GenerateOptions]) -> Generated:
    """Writes the tests of a problem, of which about half are losses. It needs `read` and `out`."""
    data = Call("generate", [family, *ranges], options).result()
    tests, cases, losses = (int(data[key]) for key in ("tests", "cases", "losses"))
    return Generated(
        tests,
        cases,
        losses,
        **stop_of(data),
        assumed=data.get("assumed"),
        failed=tuple(data.get("failed", ())),
        faults=tuple(data.get("faults", ())),
    )
