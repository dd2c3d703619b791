"""Questions about one position."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal, Self, Unpack

from . import _native
from ._numbers import integer_or_none, shown
from ._settings import Options, Settings, refuse_other_keywords

Outcome = Literal["win", "lose", "draw", "unknown"]


def stop_of(data: dict[str, Any]) -> dict[str, Any]:
    return {key: data.get(key) for key in ("stopped", "cause")}


@dataclass(frozen=True)
class Move:
    text: str
    to: str  # the position that it leaves
    term: int  # counted from 1
    heap: int | None  # counted from 1, if the move is in just one
    take: int | None  # the number of stones, or the card
    result: Outcome | None  # for the player who makes it; set by `moves`
    distance: int | None  # where the answer has one: the moves to the end, this one among them
    value: int | None  # in such an answer, that of `to`

    __repr__ = shown

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        numbers = {key: integer_or_none(data.get(key)) for key in ("take", "value")}
        return cls(**{"result": None, "distance": None, **data, **numbers})


@dataclass(frozen=True)
class Answer:
    position: str  # in standard form
    outcome: Outcome  # for the player to move
    value: int | None  # the Grundy value, if it came free or was asked for
    method: str
    reason: str
    moves: list[Move]
    more_moves: bool  # whether there are, or may be, more than those listed
    move_count: int | None  # of winning moves, if it came free or was asked for
    distance: int | None  # on a graph, and wherever there are cycles: the moves to the end
    explanation: list[str]
    stopped: str | None  # why, if time or memory ran out
    cause: str | None = None  # of that stop, such as "time"
    searched: int | None = None  # if it needed search: the positions that were opened
    loopy_value: str | None = None  # if the value was asked of a position with cycles
    printed: str | None = None  # in a batch with `print` or `verdicts`: the line for this case

    __repr__ = shown

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        absent: dict[str, Any] = {"distance": None, "explanation": [], "stopped": None}
        numbers = {key: integer_or_none(data[key]) for key in ("value", "move_count")}
        listed = [Move._from_json(move) for move in data["moves"]]
        return cls(**{**absent, **data, **numbers, "moves": listed})


@dataclass(frozen=True)
class Game:
    name: str
    rules: str
    example: str
    reach: str  # the sizes that can be solved


class AnswerOptions(Options, total=False):
    moves: int | Literal["all"]  # how many to list; 10 unless given
    value: bool  # find the Grundy value, even at a cost
    count: bool  # count the winning moves, even at a cost
    explain: bool  # show the working
    threads: int  # unless given, 1 for search and one a core for a table
    checkpoint: str | os.PathLike[str]  # a file that search resumes from and adds to


class MovesOptions(AnswerOptions, total=False):
    shard: tuple[int, int]  # (k, n) does only share k of n, counted from 1


def _answer(position: object, legal: bool, options: AnswerOptions) -> Answer:
    if not isinstance(position, str):
        raise TypeError("a position is a text, such as 'nim 3 4 5'")
    refuse_other_keywords(options, MovesOptions if legal else AnswerOptions)
    return Answer._from_json(json.loads(_native.answer(position, legal, Settings(**options))))


def solve(position: str, **options: Unpack[AnswerOptions]) -> Answer:
    """Who wins, why, and the winning moves in order. The time limit is 60 s unless given."""
    return _answer(position, False, options)


def moves(position: str, **options: Unpack[MovesOptions]) -> Answer:
    """As `solve`, but listing the legal moves, each with its result."""
    return _answer(position, True, options)


def games(lang: str = "en") -> list[Game]:
    """The built-in games."""
    return [Game(*fields) for fields in _native.games(Settings(lang=lang))]


def forget() -> None:
    """Frees the tables and quotients that this thread keeps from one call to the next."""
    _native.forget()
