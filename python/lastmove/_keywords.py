"""The keywords that only Python has. The others come from the commands, by way of _options.py."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from ._graphs import AnyGraph
from ._rules import AnyRules


class OnText(TypedDict, total=False):
    files: bool


class OnPositions(OnText, total=False):
    search: bool
    rules: AnyRules | Iterable[AnyRules]
    graph: AnyGraph
    graphs: Mapping[str, AnyGraph]


OWN_HELP = {
    "files": "False: For strangers' input, whose text may then name no file and hold no Lua",
    "search": "True: Use no shortcut",
    "rules": "FUNCTIONS: Games of your own, which positions may then name",
    "graph": "GRAPH: A networkx graph or a list of edges, for the terms that name no graph",
    "graphs": "{NAME: GRAPH}: The same, under names that stand where a file would",
}
