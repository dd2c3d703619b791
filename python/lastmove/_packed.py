"""A table's members as a few arrays, as the library's PackedTable writes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from ._positions import Outcome

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

OUTCOMES: tuple[Outcome, ...] = ("win", "lose", "draw", "unknown")
FIRST_OF_VARIABLES = 4


@dataclass(frozen=True)
class Range:
    name: str
    is_list: bool
    intervals: list[list[int]]  # each its first and last number

    @property
    def size(self) -> int:
        return sum(last - first + 1 for first, last in self.intervals)

    def numbers(self) -> list[int]:
        return [number for first, last in self.intervals for number in range(first, last + 1)]


@dataclass(frozen=True)
class Packed:
    family: str
    ranges: list[str]  # as they were given
    misere: bool
    only: str | None
    has_values: bool
    has_distances: bool
    is_stopped: bool
    variables: list[Range]
    columns: list[bytes]
    wide_values: dict[int, int]  # those past 63 bits, by the member's number

    def __len__(self) -> int:
        return len(self.columns[0])

    def words(self, column: int) -> memoryview:
        return memoryview(self.columns[column]).cast("q")

    def numbers_of(self, variable: int) -> Iterator[int | list[int]]:
        numbers = self.words(FIRST_OF_VARIABLES + 2 * variable)
        if not self.variables[variable].is_list:
            return iter(numbers)
        ends = accumulate(self.words(FIRST_OF_VARIABLES + 2 * variable + 1), initial=0)
        return (numbers[begin:end].tolist() for begin, end in pairwise(ends))

    def outcome(self, member: int) -> Outcome:
        return OUTCOMES[self.columns[0][member]]

    def value(self, member: int) -> int | None:
        value = self.words(1)[member] if self.has_values else -1
        return value if value >= 0 else self.wide_values.get(member)

    def distance(self, member: int) -> int | None:
        distance = self.words(2)[member] if self.has_distances else -1
        return distance if distance >= 0 else None

    def positions(self) -> Iterator[str]:
        packed, text, begin = self.columns[3], b"", 0
        while begin < len(packed):
            end = packed.index(0, begin + 1)
            text, begin = text[: packed[begin]] + packed[begin + 1 : end], end + 1
            yield text.decode(errors="replace")

    def arrays(self) -> "dict[str, NDArray[Any]]":
        import numpy

        def words(column: int) -> "NDArray[numpy.int64]":
            return numpy.frombuffer(self.columns[column], numpy.int64)

        results: dict[str, NDArray[Any]] = {
            "outcome": numpy.array([1, 0, 2, -1], numpy.int8)[
                numpy.frombuffer(self.columns[0], numpy.uint8)
            ]
        }
        if self.has_values:
            results["value"] = words(1).astype(object) if self.wide_values else words(1)
            for member, value in self.wide_values.items():
                results["value"][member] = value
        if self.has_distances:
            results["distance"] = words(2)
        return results

    def variable_array(self, variable: int) -> "NDArray[numpy.int64]":
        """A list has a row for each member, which is masked past its end if the lengths differ."""
        import numpy

        column = FIRST_OF_VARIABLES + 2 * variable
        numbers = numpy.frombuffer(self.columns[column], numpy.int64)
        if not self.variables[variable].is_list:
            return numbers
        lengths = numpy.frombuffer(self.columns[column + 1], numpy.int64)
        longest = int(lengths.max(initial=0))
        if len(numbers) == len(self) * longest:
            return numbers.reshape(len(self), longest)
        is_there = numpy.arange(longest) < lengths[:, None]
        padded = numpy.zeros(is_there.shape, numpy.int64)
        padded[is_there] = numbers
        return numpy.ma.MaskedArray(padded, ~is_there)

    def grid(self, results: "NDArray[Any]") -> "NDArray[Any]":
        """With an axis for each number of a member, and -1 where there is no member."""
        import numpy

        axes: list[tuple[Range, NDArray[numpy.int64]]] = []
        for place, variable in enumerate(self.variables):
            numbers = self.variable_array(place)
            if numpy.ma.isMaskedArray(numbers):
                raise ValueError(f"the lists {variable.name} have several lengths: use columns()")
            axes += [(variable, each) for each in (numbers.T if variable.is_list else [numbers])]
        shape = [variable.size for variable, _ in axes]
        cells = numpy.prod(shape, dtype=object)
        if cells == len(self):  # so the members are all of them, in order
            return results.reshape(shape)
        if cells > max(1000 * len(self), 10**8):
            raise ValueError("the members are far fewer than the ranges span: use columns()")
        grid = numpy.full(shape, -1, results.dtype)
        places = (numpy.searchsorted(variable.numbers(), numbers) for variable, numbers in axes)
        grid[tuple(places)] = results
        return grid
