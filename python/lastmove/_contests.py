"""A contest's input, answered as `judge` and `batch` do, and lists of losing starts."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from . import _native
from ._errors import InputError
from ._numbers import integer, integer_or_none, shown
from ._positions import Answer, AnswerOptions, Outcome, stop_of
from ._settings import Limits, Options, Settings, refuse_other_keywords

Input = str | bytes | os.PathLike[str]


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    card: int | None  # the smallest that wins
    stopped: str | None
    cause: str | None


@dataclass(frozen=True)
class Losing:
    starts: list[tuple[int, ...]]  # the heaps of each, in order
    stopped: str | None
    cause: str | None

    __repr__ = shown


def _read(source: Input, options: Any) -> tuple[bytes, Settings]:
    if isinstance(source, str):  # as if it were one of the files
        source = source.encode(options.get("encoding") or "utf-8", "surrogateescape")
    return source if isinstance(source, bytes) else Path(source).read_bytes(), Settings(**options)


def judge(problem: Input, **limits: Unpack[Limits]) -> Judgement:
    """The card problem, as text, bytes or a Path: a deck, and the cards that may be taken first."""
    refuse_other_keywords(limits, Limits)
    data = json.loads(_native.judge(*_read(problem, limits)))
    return Judgement(data["outcome"], integer_or_none(data["card"]), **stop_of(data))


def _result(data: dict[str, Any], printed: str) -> Answer | InputError:
    if error := data.get("error"):
        return InputError(error["message"], error["line"], error["column"], error["cause"])
    return Answer._from_json({**data, "printed": printed or None})


def batch(
    cases: Input,
    game: str = "",
    *,
    layout: str = "",
    read: str = "",
    print: str = "",
    verdicts: tuple[str, ...] = (),
    **options: Unpack[AnswerOptions],
) -> list[Answer | InputError]:
    """An answer for each case of a text, bytes or a Path. A bad case gives its error instead.

    `layout` is as for the command, such as "cases,counted". An input that would fit another raises
    InputError, unless it has "lines".
    With a template such as `read="{n} {k}"`, the game has those variables: "bash:k n".
    With `print`, a template such as "Case #{case}: {outcome}", or with `verdicts`, the words for a
    win, a loss and perhaps a draw, each answer has the line that a judge expects as `printed`.
    """
    refuse_other_keywords(options, AnswerOptions)
    if "checkpoint" in options:
        raise InputError("a checkpoint belongs to one position, so a batch can have none")
    if isinstance(verdicts, str) or len(verdicts) not in (0, 2, 3):
        raise InputError(
            "verdicts takes a word for a win, one for a loss and perhaps one for a draw"
        )
    win, lose, draw = (*(verdicts or ("win", "lose")), "draw")[:3]
    template = print or ("{outcome}" if verdicts else "")
    text, settings = _read(cases, options)
    lines = _native.batch(text, game, layout, read, template, win, lose, draw, settings)
    return [_result(json.loads(lines[i]), lines[i + 1]) for i in range(0, len(lines), 2)]


def losing(game: str, to: int | str, **options: Unpack[Options]) -> Losing:
    """The losing starts of a game on one heap, or Wythoff's pairs, with no heap above `to`."""
    refuse_other_keywords(options, Options)
    data = json.loads(_native.losing(game, str(to), Settings(**options)))
    return Losing([tuple(map(integer, heaps)) for heaps in data["starts"]], **stop_of(data))
