"""The one way to look inside a learner's value: for the cells in it, or for a short text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache, partial
from itertools import islice
from types import BuiltinFunctionType, FunctionType, GenericAlias, MethodType, ModuleType, UnionType
from typing import Any, NamedTuple

import numpy as np

from mazelib.maze import Cell, Maze, as_cell, is_whole

# Where in a value something sits: the attributes, keys and indices that lead to it.
# The last may be two of them, for a cell kept as two numbers side by side.
Place = tuple[int | str | tuple[int | str, int | str], ...]
ITSELF: Place = ()
Found = dict[Place, Cell | int]  # each pair of numbers in a value, and each single one
UNCHANGING = {int, bool, float, str, complex, tuple, type(None)}
_NOT_DATA = (FunctionType, BuiltinFunctionType, MethodType, ModuleType, type, GenericAlias, UnionType, Maze)
_FAR = 2**30
_PAIRS, _SEQUENCES, _WHOLE = (tuple, list, np.ndarray), (list, tuple, deque), (int, np.integer)
_SCALARS = (int, float, str, np.generic, type(None))
_NO_CELLS = (str, float, set, Maze, type(None))
_MOST_PARTS, _MOST_VALUES = 7, 8
_ROOM = 6  # items that a text shows


def is_data(value: object) -> bool:
    return not isinstance(value, _NOT_DATA)


def cell_in(value: Any) -> Cell | None:
    """The value as a cell, if it is one that an int32 holds."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        cell: Cell | None = value
    elif isinstance(value, _PAIRS):
        cell = as_cell(value) if getattr(value, "ndim", 1) == 1 and len(value) == 2 else None
    elif type(value) is complex and value.real.is_integer() and value.imag.is_integer():
        cell = int(value.real), int(value.imag)
    else:
        return None
    return cell if cell and -_FAR < cell[0] < _FAR and -_FAR < cell[1] < _FAR else None


@lru_cache(maxsize=256)
def _is_plain_class(kind: type) -> bool:
    library = kind.__module__.partition(".")[0]
    return library not in ("builtins", "numpy", "mazelib", "enum", "queue") and not issubclass(
        kind, type | Enum
    )


def attributes(value: object) -> dict[str, Any]:
    """The attributes of an instance of a plain class; nothing for other values."""
    kind: type = type(value)
    if not _is_plain_class(kind):
        return {}
    return getattr(value, "__dict__", None) or {
        n: getattr(value, n, None) for n in getattr(kind, "__slots__", ())
    }


def parts(value: Any) -> Iterable[tuple[int | str, Any]]:
    """The first few items, entries or attributes of a value; and of a sequence the last, as -1."""
    if isinstance(value, _SEQUENCES):
        if len(value) > _MOST_PARTS:
            return (0, value[0]), (-1, value[-1])
        return [*enumerate(value), (-1, value[-1])] if value else ()
    if isinstance(value, dict):
        return [(key, part) for key, part in islice(value.items(), _MOST_PARTS) if type(key) is str]
    return islice(attributes(value).items(), 2 * _MOST_PARTS)


def cells_in(value: Any) -> Found:
    """All that might be a cell in a value, by its place. Which is meant is settled over the whole run.

    >>> cells_in((2, 3))
    {(): (2, 3)}
    >>> cells_in({"at": (2, 3), "parent": {"at": (2, 2)}})
    {('at',): (2, 3), ('parent', 'at'): (2, 2)}
    >>> cells_in({"row": 2, "col": 3})
    {('row',): 2, ('col',): 3, (('row', 'col'),): (2, 3)}
    """
    if cell := cell_in(value):
        return {ITSELF: cell}
    if type(value) is list and len(value) > _MOST_PARTS:  # a long path, which is the commonest
        if (first := cell_in(value[0])) and (last := cell_in(value[-1])):
            return {(0,): first, (-1,): last}
    if is_whole(value):
        return {ITSELF: int(value)} if 0 <= value < _FAR else {}
    found: Found = {}
    inside: list[tuple[Place, Any]] = [(ITSELF, value)]
    for place, whole in islice(inside, _MOST_VALUES):  # it grows, so what is nearest comes first
        number = None
        for key, part in parts(whole):
            if isinstance(part, _WHOLE) and type(part) is not bool:
                found[*place, key] = int(part)
                if number and key != -1 and (pair := cell_in((number[1], part))):
                    found[*place, (number[0], key)] = pair
                number = key, part
                continue
            number = None
            if cell := cell_in(part):
                found[*place, key] = cell
            elif not (isinstance(part, _NO_CELLS) or _is_many_objects(part) or _goes_on(place, key)):
                inside.append(((*place, key), part))
    return found


def _goes_on(place: Place, key: int | str) -> bool:
    """A parent's parent, or the link after the next, is not worth a look."""
    return isinstance(key, str) and key in place


def _is_many_objects(value: object) -> bool:
    """A vertex's list of neighbors is not worth a look."""
    return type(value) is list and len(value) > 0 and not isinstance(value[0], _PAIRS + _WHOLE)


class Reading(NamedTuple):
    """One way to take a cell from a value.

    >>> Reading(("at",), swapped=True).cell({("at",): (5, 1)})
    (1, 5)
    >>> Reading(ITSELF, width=10).cell({ITSELF: 23})
    (2, 3)
    """

    place: Place
    swapped: bool = False  # it is (x, y)
    margin: int = 0  # it counts from 1, as in a grid with a border
    width: int = 0  # it is one number, row * width + col
    half: int | None = None  # that number is one of a pair, as in (cell, distance)

    @property
    def form(self) -> tuple[bool, bool]:
        """Is it (x, y), and is it one number? A solver keeps to its form on every maze."""
        return self.swapped, self.width > 0

    def cells(self, founds: Iterable[Found]) -> list[Any]:
        """`cell` for each of many values."""
        if self.swapped or self.margin or self.width:
            return list(map(self.cell, founds))
        return [raw if type(raw := found.get(self.place)) is tuple else None for found in founds]

    def cell(self, found: Found) -> Cell | None:
        raw = found.get(self.place)
        if self.half is not None and isinstance(raw, tuple):
            raw = raw[self.half]
        if isinstance(raw, int):
            raw = divmod(raw, self.width) if self.width and 0 <= raw < _FAR else None
        elif self.width:
            return None
        if raw is None or not (self.swapped or self.margin):
            return raw
        return raw[self.swapped] - self.margin, raw[not self.swapped] - self.margin


def readings(found: Found, maze: Maze) -> Iterator[Reading]:
    """Every way to take a cell from this value, the plainest first."""
    for margin in (0, 1):
        for swapped in (False, True):
            for place, raw in sorted(found.items(), key=lambda item: isinstance(item[1], int)):
                width = maze.shape[not swapped] + 2 * margin if isinstance(raw, int) else 0
                yield Reading(place, swapped, margin, width)


def trail_in(value: Any) -> Sequence[object] | None:
    """A copy of the path that a frontier's item carries, if any. None stands for the middle of a long one."""
    if not isinstance(value, (list, tuple)):
        return None
    for part in (*value[:4], value):
        if (type(part) is list or part is value) and part and cell_in(part[0]) and cell_in(part[-1]):
            return part[:] if len(part) <= 40 else [*part[:3], None, *part[-9:]]
    return None


def glimpse(value: Any) -> Callable[[], str]:
    """`brief(value)` as it is now, but worked out later: most are never looked at."""
    if isinstance(value, _SCALARS) or (type(value) is tuple and cell_in(value)):
        return partial(brief, value)
    if isinstance(value, (list, deque, set, dict)):
        return partial(listed, type(value), head_of(value), len(value))
    if named := attributes(value):
        return partial(_described, type(value), list(islice(named.items(), 3)))
    return brief(value).__str__


def head_of(container: Any) -> list[Any]:
    """The first few items or entries of a container, as they are now."""
    head = list(islice(container.items() if isinstance(container, dict) else container, _ROOM))
    if head and type(head[0]) is list and not (head[0] and type(head[0][0]) is tuple):  # a row may yet change
        return [_Start(item[:2], len(item)) if type(item) is list else item for item in head]
    return head


class _Start(NamedTuple):
    """How a list began, and how long it was."""

    head: list[Any]
    size: int


def _described(kind: type, named: list[tuple[str, Any]]) -> str:
    return f"<{kind.__name__}{''.join(f' {name}={brief(part, 0)}' for name, part in named)}>"


def listed(kind: type, head: list[Any], size: int, room: int = _ROOM) -> str:
    """The text of a container, from its head."""
    if issubclass(kind, set) and not size:
        return "set()"
    if issubclass(kind, dict):
        shown = [f"{brief(key, room // 3)}: {brief(item, 0)}" for key, item in head]
    else:
        shown = [brief(item, room // 3) for item in head]
    if size > len(head):
        shown.append(f"… {size} in all")
    marks = "()" if issubclass(kind, tuple) else "[]" if issubclass(kind, list | deque) else "{}"
    return marks[0] + ", ".join(shown) + marks[1]


def brief(value: Any, room: int = _ROOM) -> str:
    """A short repr that runs none of the learner's code, at a cost that does not depend on the size."""
    if type(value) is tuple and len(value) == 2 and cell_in(value):
        return repr(value)
    if isinstance(value, _Start):
        return listed(list, value.head, value.size, room)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int):
        return repr(value) if value.bit_length() < 100 else "<a huge number>"
    if value is None or value is ... or isinstance(value, float | complex):
        return "..." if value is ... else repr(value)
    if isinstance(value, str):
        return repr(value[:30]) + "…" * (len(value) > 30)
    if isinstance(value, np.ndarray):
        return brief(value.tolist()) if value.size <= 2 else f"<array of shape {value.shape}>"
    if isinstance(value, list | tuple | deque | set | frozenset | dict):
        head = list(islice(value.items() if isinstance(value, dict) else value, room))
        return listed(type(value), head, len(value), room)
    if isinstance(value, Enum):
        return value.name
    return _described(type(value), list(islice(attributes(value).items(), room // 2)))
