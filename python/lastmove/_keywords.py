"""The keywords that only Python has. The others come from the commands, by way of _options.py."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from ._graphs import AnyGraph
from ._rules import AnyRules


class OnText(TypedDict, total=False):
    files: bool  # False for strangers' input: its text may then name no file, and hold no Lua


class OnPositions(OnText, total=False):
    search: bool  # use no shortcut
    rules: AnyRules | Iterable[AnyRules]  # games of your own, which positions may then name
    graph: AnyGraph  # a networkx graph or a list of edges, for the terms that name no graph
    graphs: Mapping[str, AnyGraph]  # the same, under names that stand where a file would
