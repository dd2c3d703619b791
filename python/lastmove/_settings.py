"""The keyword arguments that calls share, checked and ready for the library."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Literal, TypedDict

from ._errors import InputError, InputNote
from ._graphs import AnyGraph, as_graphs
from ._numbers import bounded
from ._rules import AnyRules, Rules, as_rules

MOST_MOVES = 10**6


class Limits(TypedDict, total=False):
    time: float  # in seconds; 0 for no limit
    memory: int  # in MB; half the machine's unless given
    files: bool  # False for strangers' input: its text may then name no file, and hold no Lua
    lang: str  # such as "en" or "zh"
    encoding: str  # of every file read, such as "GBK"; UTF-8 unless given


class Options(Limits, total=False):
    misere: bool
    search: bool  # use no shortcut
    rules: AnyRules | Iterable[AnyRules]  # games of your own, which positions may then name
    graph: AnyGraph  # a networkx graph or a list of edges, for the terms that name no graph
    graphs: Mapping[str, AnyGraph]  # the same, under names that stand where a file would


def refuse_other_keywords(given: Iterable[str], known: type) -> None:
    for keyword in given:
        if keyword not in known.__annotations__:
            raise TypeError(f"this function has no keyword argument {keyword!r}")


class Settings:
    """`given` holds the library's settings by name, each as its flag would be typed."""

    def __init__(
        self,
        *,
        time: float = 60,
        memory: int = 0,
        files: bool = True,
        search: bool = False,
        lang: str = "en",
        encoding: str = "",
        rules: AnyRules | Iterable[AnyRules] = (),
        graph: AnyGraph | None = None,
        graphs: Mapping[str, AnyGraph] | None = None,
        moves: int | Literal["all"] = 10,
        threads: int | None = None,
        checkpoint: str | os.PathLike[str] = "",
        shard: tuple[int, int] = (1, 1),
        **switches: bool,
    ) -> None:
        if not isinstance(time, Real) or not 0 <= time < math.inf:
            raise InputError("time must be seconds, such as 2.5, or 0 for no limit")
        if isinstance(rules, str):
            raise TypeError("rules takes Python functions: name a Lua file in the position itself")
        self.rules: list[Rules] = [
            as_rules(each) for each in (rules if isinstance(rules, Iterable) else [rules])
        ]
        if len({each.name for each in self.rules}) < len(self.rules):
            raise InputError("two games have one name: give another with Rules(function, name)")
        self.graphs = as_graphs(graph, graphs)
        self.files = bool(files)
        self.checkpoint = os.fspath(checkpoint)
        self.given = {
            "time": repr(float(time)),
            "memory": str(bounded("memory", memory, 0, 2**31 - 1)),
            "moves": "all" if moves == "all" else str(bounded("moves", moves, 0, MOST_MOVES)),
            "method": "search" if search else "auto",
            **({} if threads is None else {"threads": str(bounded("threads", threads, 1, 1024))}),
            "shard": "/".join(str(bounded("shard", each, 1, 2**31 - 1)) for each in shard),
            "lang": str(lang),
            "encoding": str(encoding),
            **{name: "" for name, is_on in switches.items() if is_on},
        }

    @staticmethod
    def note(remark: str) -> None:
        warnings.warn(remark, InputNote, stacklevel=3)
