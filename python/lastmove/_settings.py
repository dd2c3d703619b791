"""The keyword arguments that calls share, checked and ready for the library."""

import math
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Literal, TypedDict

from ._errors import InputError, InputNote
from ._numbers import bounded
from ._rules import AnyRules, Rules, as_rules

MOST_MOVES = 10**6


class Limits(TypedDict, total=False):
    time: float  # in seconds; 0 for no limit
    memory: int  # in MB; half the machine's unless given
    files: bool  # False for strangers' input: its text may then name no file, and hold no Lua


class Options(Limits, total=False):
    misere: bool
    search: bool  # use no shortcut
    lang: Literal["en", "zh"]
    rules: AnyRules | Iterable[AnyRules]  # games of your own, which positions may then name


def refuse_other_keywords(given: Iterable[str], known: type) -> None:
    for keyword in given:
        if keyword not in known.__annotations__:
            raise TypeError(f"this function has no keyword argument {keyword!r}")


class Settings:
    def __init__(
        self,
        *,
        time: float = 60,
        memory: int = 0,
        files: bool = True,
        misere: bool = False,
        search: bool = False,
        lang: str = "en",
        rules: AnyRules | Iterable[AnyRules] = (),
        moves: int | Literal["all"] = 10,
        value: bool = False,
        count: bool = False,
        explain: bool = False,
    ) -> None:
        if not isinstance(time, Real) or not 0 <= time < math.inf:
            raise InputError("time must be seconds, such as 2.5, or 0 for no limit")
        if lang not in ("en", "zh"):
            raise InputError(f"lang must be 'en' or 'zh', not {lang!r}")
        self.time = float(time)
        self.memory = bounded("memory", memory, 0, 2**31 - 1)
        self.files = bool(files)
        self.misere = bool(misere)
        self.search = bool(search)
        self.lang = lang
        if isinstance(rules, str):
            raise TypeError("rules takes Python functions: name a Lua file in the position itself")
        self.rules: list[Rules] = [
            as_rules(each) for each in (rules if isinstance(rules, Iterable) else [rules])
        ]
        if len({each.name for each in self.rules}) < len(self.rules):
            raise InputError("two games have one name: give another with Rules(function, name)")
        self.moves = MOST_MOVES if moves == "all" else bounded("moves", moves, 0, MOST_MOVES)
        self.value = bool(value)
        self.count = bool(count)
        self.explain = bool(explain)

    @staticmethod
    def note(remark: str) -> None:
        warnings.warn(remark, InputNote, stacklevel=3)
