"""Columns of ids and numbers, whether they come from a text file or from a map."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from graph_slope.readers.numerals import CellError, holds_values, parse_numbers
from graph_slope.readers.source import canonical
from graph_slope.typing import Floats, Integers

if TYPE_CHECKING:  # Reading an edge list should not wait for pandas.
    import pandas as pd


@dataclass(frozen=True, eq=False, kw_only=True)
class Columns(ABC):
    """`width` columns, which may have `names`. Errors call the rows by their numbers in `lines`."""

    row_word: ClassVar[str] = "line"

    names: tuple[str, ...] | None
    width: int
    lines: Integers
    separator: str | None = None
    decimal: str | None = None

    @abstractmethod
    def cells(self, column: int) -> list[str]: ...

    def column(self, name: str) -> int:
        """Find a column by its name, in any letter case, or else by its number from 1."""
        found = matching(self.names or (), name)
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}: give one's number")
        if not found and not is_column_number(name, self.width):
            raise ValueError(f"there is no column {name!r}, only {self.titles(range(self.width))}")
        return found[0] if found else int(name) - 1

    def title(self, column: int) -> str:
        return (self.names and self.names[column]) or str(column + 1)

    def titles(self, columns: Sequence[int]) -> str:
        shown = ", ".join(repr(self.title(column)) for column in columns[:12])
        return shown if len(columns) <= 12 else f"{shown} and {len(columns) - 12} more"

    def place(self, row: int) -> str:
        return f"{self.row_word} {self.lines[row]}"

    def ids(self, column: int) -> list[str]:
        cells = self.cells(column)
        if "" in cells:
            place = self.place(cells.index(""))
            raise ValueError(f"{place} has no id in column {self.title(column)!r}")
        return cells

    def index(self, column: int) -> pd.Index:
        """The ids of a column that has a row for each node."""
        import pandas as pd

        ids = self.ids(column)
        index = pd.Index(ids, name=self.title(column))
        if not index.is_unique:
            again = int(index.duplicated().argmax())
            rows = f"{self.row_word}s {self.lines[ids.index(ids[again])]} and {self.lines[again]}"
            raise ValueError(f"the id {ids[again]!r} of column {index.name!r} is on {rows}")
        return index

    def holds_values(self, column: int) -> bool:
        return holds_values(self.cells(column))

    def numbers(self, column: int) -> Floats:
        try:
            return parse_numbers(self.cells(column), self.separator, self.decimal)
        except CellError as error:
            row, problem = error.args
            place = f"column {self.title(column)!r}, {self.place(row)}"
            raise ValueError(f"{place}: {problem}") from None


def matching(names: Sequence[str], name: str) -> list[int]:
    """The columns called `name`: exactly so, or failing that in another letter case."""
    name = canonical(name).strip()
    exact = [i for i, cell in enumerate(names) if cell == name]
    return exact or [i for i, cell in enumerate(names) if cell.casefold() == name.casefold()]


def is_column_number(name: str, width: int) -> bool:
    return name.isdecimal() and 1 <= int(name) <= width
