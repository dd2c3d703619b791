"""Questions about one position."""

from dataclasses import dataclass
from typing import Any, Literal, Self, Unpack

from . import _native
from ._call import Call, command
from ._numbers import integer_or_none, shown
from ._options import CanonicalOptions, MovesOptions, SolveOptions

Outcome = Literal["win", "lose", "draw", "unknown"]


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
    distance: int | None  # if asked for, on a graph, or with cycles: the moves to the end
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


@dataclass(frozen=True)
class Canonical:
    """Whatever a limit kept from being found is None."""

    form: str | None
    birthday: int | None  # the length of the longest play in the form
    misere_value: int | None
    equal: bool | None = None  # with `versus`: whether the two are equal in every misère sum
    distinguisher: str | None = None  # if not, a position beside which their winners differ
    stopped: str | None = None
    cause: str | None = None  # of that stop, such as "time"


@command
def solve(position: str, **options: Unpack[SolveOptions]) -> Answer:
    """Who wins, why, and the winning moves in order. The time limit is 60 s unless given."""
    return Answer._from_json(Call("solve", [position], options).result())


@command
def moves(position: str, **options: Unpack[MovesOptions]) -> Answer:
    """As `solve`, but listing the legal moves, each with its result. A shard is a pair (k, n)."""
    return Answer._from_json(Call("moves", [position], options).result())


@command
def canonical(position: str, **options: Unpack[CanonicalOptions]) -> Canonical:
    """The simplest game that can stand in for the position in every misère sum."""
    data = Call("canonical", [position], options).result()
    return Canonical(**data | {"misere_value": integer_or_none(data["misere_value"])})


def games(lang: str = "en") -> list[Game]:
    """The built-in games."""
    return [Game(**fields) for fields in Call("games", [], {"lang": lang}).result()["games"]]


def forget() -> None:
    """Frees the tables and quotients that this thread keeps from one call to the next."""
    _native.forget()
