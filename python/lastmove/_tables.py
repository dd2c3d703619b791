"""The result of each member of a family. It is kept packed, and unpacked only on demand."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Unpack

from . import _html, _native
from ._call import Call, command, stop_of
from ._errors import InputError
from ._families import Variables
from ._numbers import integer, shown
from ._options import TableOptions
from ._packed import Packed, Range
from ._positions import Outcome

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

MARKS = {"win": "·", "lose": "L", "draw": "D", "unknown": "?"}


@dataclass(frozen=True)
class Row:
    variables: Variables
    position: str
    outcome: Outcome
    value: int | None
    distance: int | None = None  # if it was asked for: the moves to the end

    __repr__ = shown


def _rows_of(packed: Packed) -> Iterator[Row]:
    names = [variable.name for variable in packed.variables]
    members = zip(packed.positions(), *map(packed.numbers_of, range(len(names))), strict=True)
    for i, (position, *numbers) in enumerate(members):
        variables = dict(zip(names, numbers, strict=True))
        yield Row(variables, position, packed.outcome(i), packed.value(i), packed.distance(i))


@dataclass(frozen=True)
class Table:
    """`numpy.asarray(table)` is a grid of the results, and `columns()` has them member by member.

    Neither makes an object for each member, as `rows` does when it is first used.
    """

    rows: list[Row]
    skipped: int  # members that are no position
    stopped: str | None
    cause: str | None = None  # of that stop, such as "time"
    assumed: str | None = None  # if it rests on a declared formula: how far that was tested

    if not TYPE_CHECKING:  # or a checker would take any name for an attribute

        def __getattr__(self, name: str) -> list[Row]:
            if name != "rows":
                raise AttributeError(f"'Table' object has no attribute {name!r}")
            return vars(self).setdefault("rows", list(_rows_of(self._members)))

    @property
    def _members(self) -> Packed:
        packed: Packed | None = vars(self).get("_packed")
        if packed is None:
            raise TypeError("only a table that table() returns has arrays")
        return packed

    def columns(self) -> "dict[str, NDArray[Any]]":
        """A NumPy array for each variable, for "outcome", and for any "value" and "distance".

        An outcome is 0 for a loss, 1 for a win and 2 for a draw. What is unknown or absent is -1.
        A variable with one of those three names gets an underscore after it.
        """
        results = self._members.arrays()
        return {
            variable.name + "_" * (variable.name in results): self._members.variable_array(place)
            for place, variable in enumerate(self._members.variables)
        } | results

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        """The values, or else the distances, or else the outcomes. Each variable is an axis."""
        results = self._members.arrays()
        chosen = next(results[key] for key in ("value", "distance", "outcome") if key in results)
        grid = self._members.grid(chosen)
        return grid.astype(grid.dtype if dtype is None else dtype, copy=bool(copy))

    def _first_rows(self, count: int) -> tuple[list[Row], int]:
        """And how many there are."""
        if "_packed" not in vars(self):
            return self.rows[:count], len(self.rows)
        return list(islice(_rows_of(self._members), count)), len(self._members)

    def __repr__(self) -> str:
        rows, count = self._first_rows(1000)
        listed = repr(rows) if len(rows) == count else f"{repr(rows[:3])[:-1]}, ... {count} in all]"
        rest = (
            f"{name}={getattr(self, name)!r}" for name in ("skipped", "stopped", "cause", "assumed")
        )
        return f"Table(rows={listed}, {', '.join(rest)})"

    def _repr_html_(self) -> str | None:
        if "_packed" not in vars(self):
            return None
        packed = self._members
        facts = {
            "Family": "misere " * packed.misere + packed.family,
            "Members": f"{len(packed)}, of {' '.join(packed.ranges)}",
            "Assumed": self.assumed,
            "Stopped": self.stopped,
        }
        return _html.whole(
            _html.facts(facts), _as_grid(packed) or _as_plot(packed) or _as_list(packed)
        )


def _cell(row: Row) -> object:
    numbers = (number for number in (row.value, row.distance) if number is not None)
    return next(numbers, MARKS[row.outcome])


def _as_grid(packed: Packed) -> str | None:
    """For one or two short ranges."""
    variables = packed.variables
    is_short = all(not each.is_list and each.size <= _html.MOST_IN_A_LINE for each in variables)
    if (
        len(variables) > 2
        or not is_short
        or packed.only
        or (packed.has_values and packed.has_distances)
    ):
        return None
    cells = {tuple(row.variables.values()): _cell(row) for row in _rows_of(packed)}
    columns = variables[-1].numbers()
    measure = "value" if packed.has_values else "distance" if packed.has_distances else "outcome"
    lines: list[list[object]] = (
        [[measure, *(cells.get((b,), "") for b in columns)]]
        if len(variables) == 1
        else [[a, *(cells.get((a, b), "") for b in columns)] for a in variables[0].numbers()]
    )
    caption = {
        "value": "Grundy values",
        "distance": "Moves to the end",
        "outcome": "L: the player to move loses",
    }[measure]
    if measure != "outcome" and any(isinstance(cell, str) for cell in cells.values()):
        caption += ". Where there is none: · a win, L a loss, D a draw, ? unknown"
    head = ["\\".join(each.name for each in variables), *columns]
    return _html.table(head, lines, caption, marked=0 if packed.has_values else "L")


def _as_plot(packed: Packed) -> str | None:
    if len(packed) > _html.MOST_ROWS and not packed.wide_values:
        with suppress(InputError):  # as for a list, which has no picture
            one_measure = replace(
                packed, has_distances=packed.has_distances and not packed.has_values
            )
            return _html.image(_native.draw_table(one_measure))
    return None


def _as_list(packed: Packed) -> str:
    measures = ["outcome"] + ["value"] * packed.has_values + ["distance"] * packed.has_distances
    lines = [
        [row.position, *row.variables.values()]
        + ["" if (result := getattr(row, each)) is None else result for each in measures]
        for row in islice(_rows_of(packed), _html.MOST_ROWS)
    ]
    head = ["position", *(each.name for each in packed.variables), *measures]
    return _html.table(
        head, lines, f"The first {len(lines)}" if len(lines) < len(packed) else "", "lose"
    )


@command
def table(family: str, *ranges: str, **options: Unpack[TableOptions]) -> Table:
    """The outcome of each member, and any `value` or `distance`. A shard is a pair (k, n)."""
    call = Call("table", [family, *ranges], options)
    text, _, columns = call.run()
    data = json.loads(text)
    packed = Packed(
        family,
        list(ranges),
        misere="misere" in call.options,
        only=options.get("only") or None,
        has_values="value" in call.options,
        has_distances="distance" in call.options,
        is_stopped="stopped" in data,
        variables=[Range(**each) for each in data["variables"]],
        columns=columns,
        wide_values={int(member): integer(value) for member, value in data["wide_values"]},
    )
    made = Table([], int(data["skipped"]), **stop_of(data), assumed=data.get("assumed"))
    del vars(made)["rows"]  # until they are read
    vars(made)["_packed"] = packed
    return made
