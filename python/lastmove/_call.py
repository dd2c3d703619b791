"""The one way to a command: its keywords are checked and spelt by the table of its options."""

import inspect
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, TypeVar

from . import _native, _options
from ._errors import InputError, InputNote
from ._graphs import as_graphs
from ._keywords import OWN_HELP
from ._numbers import word
from ._rules import AnyRules, Rules, as_rules

Function = TypeVar("Function", bound=Callable[..., object])


def _spelt(keyword: str, kind: str, value: Any) -> object:
    """As a text, a list of texts, or a function from the variables to an integer."""
    if kind == "path":
        return os.fsdecode(value)
    if kind == "on_off" and not isinstance(value, str):
        return ""
    if kind != "on_off" and isinstance(value, str):
        return value
    if kind in ("list", "repeated") and isinstance(value, Iterable):
        return [str(part) for part in value]
    if kind == "condition" and callable(value):
        return lambda variables: int(bool(value(**variables)))
    if kind == "quantity" and callable(value):
        return lambda variables: word(f"the result of {keyword}", value(**variables))
    if kind == "number" and type(value) is int:
        return str(Decimal(value))  # which, unlike an int, may have any number of digits
    if kind in ("number", "seconds") and isinstance(value, Real):
        return str(value if kind == "number" else float(value))
    raise TypeError(f"{keyword} cannot be {value!r}")


def _is_given(kind: str, value: object) -> bool:
    """A switch that is off is not, nor an empty text or list."""
    return kind in ("number", "seconds", "condition", "quantity") or bool(value)


def _known_keywords(command: str) -> Iterable[str]:
    keywords: dict[str, object] = getattr(_options, f"{command.title()}Options").__annotations__
    return keywords


class Call:
    """A command with its arguments, as the native module reads them."""

    def __init__(
        self,
        command: str,
        words: Sequence[str],
        keywords: Mapping[str, Any],
        *,
        to: int | str | None = None,
        input: bytes = b"",
        program: list[str] | None = None,
        rules: AnyRules | None = None,
    ) -> None:
        if not all(isinstance(each, str) for each in words):
            raise TypeError("a position, a family and a range are texts, such as 'nim 3 4 5'")
        for keyword in keywords:
            if keyword not in _known_keywords(command):
                raise TypeError(f"{command}() has no keyword argument {keyword!r}")
        given = {key: value for key, value in {**keywords, "to": to}.items() if value is not None}
        if given.get("threads") == 0:  # which leaves the choice to lastmove
            del given["threads"]
        if given.get("search"):
            given["method"] = "search"
        self.options = {
            keyword: _spelt(keyword, kind, given[keyword])
            for keyword, (kind, _, _) in _options.BY_COMMAND[command].items()
            if keyword in given and _is_given(kind, given[keyword])
        }
        self.command, self.words, self.input, self.program = command, list(words), input, program
        self.files = bool(given.get("files", True))
        self.rules = _own_games(rules or given.get("rules", ()))
        self.graphs = as_graphs(given.get("graph"), given.get("graphs"))

    def run(self) -> tuple[str, _native.Values, list[bytes]]:
        """What the command prints, the values of a sequence, and the columns of a table."""
        return _native.run(self.command, self)

    def results(self) -> list[Any]:
        """From each line of JSON."""
        return [json.loads(line) for line in self.run()[0].split("\n")[:-1]]

    def result(self) -> Any:
        return json.loads(self.run()[0])

    @staticmethod
    def note(remark: str) -> None:
        package = os.path.dirname(__file__)
        frame, level = inspect.currentframe(), 1
        while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
            frame, level = frame.f_back, level + 1
        warnings.warn(remark, InputNote, stacklevel=level)


def _own_games(rules: AnyRules | Iterable[AnyRules]) -> list[Rules]:
    if isinstance(rules, str):
        raise TypeError("rules takes Python functions: name a Lua file in the position itself")
    games = [as_rules(each) for each in (rules if isinstance(rules, Iterable) else [rules])]
    if len({each.name for each in games}) < len(games):
        raise InputError("two games have one name: give another with Rules(function, name)")
    return games


def command(function: Function) -> Function:
    """Adds the options of the command of this name to the function's help."""
    lines = [
        f"    {keyword}={shown or True}: {words}"
        for keyword, (_, shown, words) in _options.BY_COMMAND[function.__name__].items()
    ]
    lines += [
        f"    {keyword}={words}"
        for keyword, words in OWN_HELP.items()
        if keyword in _known_keywords(function.__name__)
    ]
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *lines])
    return function


def stop_of(data: dict[str, Any]) -> dict[str, Any]:
    return {key: data.get(key) for key in ("stopped", "cause")}
