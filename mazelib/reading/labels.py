"""The row and column numbers that pandas writes around a table."""

from collections.abc import Callable, Iterable

from mazelib.reading.grid import Reading
from mazelib.reading.symbols import symbol_of, unquoted


def without_labels(
    rows: list[str], split: Callable[[str], list[str]], reading: Reading
) -> Iterable[list[str]]:
    """The cells of each row, less a top row and a first column that count 0, 1, 2, ..."""
    if len(rows) < 2:
        return map(split, rows)
    top, second = (split(row.rstrip(",;\t")) for row in rows[:2])
    # With both labels the corner is empty, holds the name of the index, or is left out.
    has_corner = len(top) > 1 and symbol_of(top[0]) in (" ", None)
    numbers = top[1:] if has_corner else top
    is_indented = has_corner or len(top) == len(second) - 1
    if (
        is_indented
        and _counts(numbers)
        and ((has_corner and len(numbers) > 3) or _counts(_column(rows[1:], split)))
    ):
        has_header = has_index = True
    else:
        has_header = _are_labels(top, rows[1:], "top row", reading)
        others = ("".join(split(row)[1:]) for row in rows)
        has_index = not has_header and _are_labels(_column(rows, split), others, "first column", reading)
    if has_header:
        reading.notes.append("The top row counts 0, 1, ..., so it was dropped as column numbers.")
    if has_index:
        reading.notes.append("The first column was dropped as row numbers.")
    return (split(row)[1 if has_index else 0 :] for row in (rows[1:] if has_header else rows))


def _column(rows: list[str], split: Callable[[str], list[str]]) -> list[str]:
    """The first column, as far as the first cell that breaks the count."""
    column = []
    for number, row in enumerate(rows):
        column.append(unquoted("".join(split(row)[:1])).strip())
        if column[-1] != str(number):
            break
    return column


def _counts(cells: list[str]) -> bool:
    return bool(cells) and all(unquoted(cell).strip() == str(number) for number, cell in enumerate(cells))


def _are_labels(cells: list[str], others: Iterable[str], place: str, reading: Reading) -> bool:
    """A short count may be cells: 0 is open, 1 a wall, and 2 the start if a 3 elsewhere lacks one."""
    if len(cells) < 2 or not _counts(cells):
        return False
    if len(cells) > 3:
        return True
    rest = "".join(others)
    if len(cells) == 3:
        return "2" in rest or "3" not in rest
    if "True" in rest or "False" in rest:
        return True
    reading.notes.append(f"The {place}, 0 and 1, was read as cells. If it only numbers them, delete it.")
    return False
