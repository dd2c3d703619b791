"""Who wins a family of positions, proved for every size."""

import json
from dataclasses import dataclass, field
from typing import Literal, Unpack

from . import _html
from ._call import Call, command
from ._families import Counterexample, counterexample_in
from ._options import ProveOptions


@dataclass(frozen=True)
class Automaton:
    """It reads numbers side by side, from the highest place down, and starts in state 0.

    A letter is one digit of each, as a number whose lowest digit is that of the first.
    """

    reads: list[str]  # with "value" last, if it accepts each position with its value
    digits: int
    next: list[list[int]]  # by state, and then by letter
    accepts: list[int]  # the states in which it does

    def _repr_html_(self) -> str:
        letters = [
            " ".join(str(letter // self.digits**i % self.digits) for i in range(len(self.reads)))
            for letter in range(min(len(self.next[0]), _html.MOST_IN_A_LINE))
        ]
        lines = [
            [state, "yes" if state in self.accepts else "", *targets[: len(letters)]]
            for state, targets in enumerate(self.next[: _html.MOST_ROWS])
        ]
        is_cut = len(lines) < len(self.next) or len(letters) < len(self.next[0])
        caption = f"The next state, after a digit of each of {', '.join(self.reads)}"
        return _html.table(["state", "accepts", *letters], lines, caption + " (in part)" * is_cut)


@dataclass(frozen=True)
class Proof:
    proved: bool | None  # False if the claim is false, and None if neither is known
    about: str
    numeration: str | None = None  # such as "base 2" or "fibonacci"
    states: int | None = None
    loses_if: str | None = None  # one of these is set, if a formula says the same
    value_is: str | None = None
    rank: list[str] | None = None  # each move lowers the first of these that it changes
    automaton: Automaton | None = field(default=None, repr=False)
    certificate: str = field(default="", repr=False)
    counterexample: Counterexample | None = None
    stopped: str | None = None
    cause: str | None = None  # of that stop, such as "time"
    hindrance: Literal["rules", "learning", "ending"] | None = None

    def _repr_html_(self) -> str:
        against = self.counterexample
        facts = {
            "About": self.about,
            "Result": {True: "proved", False: "the claim is false", None: "unknown"}[self.proved],
            "Loses if": self.loses_if,
            "Value": self.value_is,
            "Automaton": self.states and f"{self.states} states, in {self.numeration}",
            "Play ends by": self.rank and ", then ".join(self.rank),
            "Counterexample": against
            and f"{against.position}: claimed {against.claimed}, but actually {against.actual}",
            "Stopped": self.stopped,
        }
        automaton = self.automaton and _html.folded("The automaton", self.automaton._repr_html_())
        return _html.whole(_html.facts(facts), automaton or "")


@command
def prove(family: str, *ranges: str, **options: Unpack[ProveOptions]) -> Proof:
    """Proves who wins, or proves or refutes `loses_if` or `value_is`, which must be Lua.

    A variable with no range is any number from 0 up, and "n=1.." has no end.
    """
    line, certificate = Call("prove", [family, *ranges], options).run()[0].split("\n", 1)
    data = json.loads(line)
    data["counterexample"] = counterexample_in(data)
    data["automaton"] = Automaton(**data["automaton"]) if "automaton" in data else None
    return Proof(**data, certificate=certificate)
