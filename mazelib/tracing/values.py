"""Making sense of a learner's values without running any of their code."""

from collections import deque
from itertools import islice
from typing import Any

import numpy as np

from mazelib.maze import Cell, as_cell, is_whole

# The ways to read a cell out of a value, with the cell that each gives. A way is "" for the value
# itself, "last" for the last cell of a path, "flat" for row * cols + col, and otherwise a part's name.
Readings = dict[str, Cell]
FAR = 2**30


def cell_in(value: Any) -> Cell | None:
    """The value as a cell, if it is one that an int32 holds."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        cell: Cell | None = value
    else:
        cell = as_cell(value)
    return cell if cell and -FAR < cell[0] < FAR and -FAR < cell[1] < FAR else None


def attributes(value: object) -> dict[str, Any]:
    """The attributes of an instance of a plain class; nothing for other values."""
    if callable(value) or type(value).__module__.partition(".")[0] in ("builtins", "numpy", "mazelib"):
        return {}
    slots = getattr(type(value), "__slots__", ())
    return getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in slots}


def readings(value: Any, cols: int, nested: bool = False) -> Readings:
    """Every cell that the value might stand for. Which is meant is settled over the whole run."""
    if cell := cell_in(value):
        return {"": cell}
    if is_whole(value):
        return {"flat": divmod(int(value), cols)} if not nested and 0 <= value < FAR else {}
    found: Readings = {}
    parts: list[tuple[Any, Any]]
    if isinstance(value, list | tuple | deque):
        if value and (last := cell_in(value[-1])) and cell_in(value[0]):
            found["last"] = last
        parts = list(enumerate(islice(value, 6))) if not found or len(value) <= 6 else [(0, value[0])]
    else:
        parts = list(islice((value if isinstance(value, dict) else attributes(value)).items(), 6))
    for index, (name, part) in enumerate(parts):
        if is_whole(part):
            if index and (pair := cell_in((parts[index - 1][1], part))):
                found[f"{parts[index - 1][0]}+{name}"] = pair
        elif cell := cell_in(part):
            found[f"{name}."] = cell
        elif not nested:
            found |= {f"{name}.{way}": cell for way, cell in readings(part, cols, True).items()}
    return found


def trail_in(value: Any) -> tuple[Cell | None, ...] | None:
    """The path that a frontier's item carries, if any. None stands for the middle of a long one."""
    if not isinstance(value, list | tuple):
        return None
    for part in (*(item for item in value[:4] if isinstance(item, list)), value):
        if part and cell_in(part[0]) and cell_in(part[-1]):
            return tuple(map(cell_in, part if len(part) <= 40 else [*part[:3], None, *part[-9:]]))
    return None


def brief(value: Any, room: int = 6) -> str:
    """A short repr, at a cost that does not depend on the value's size."""
    if type(value) is tuple and len(value) == 2 and cell_in(value):
        return repr(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int):
        return repr(value) if value.bit_length() < 100 else "<a huge number>"
    if value is None or isinstance(value, float | complex):
        return repr(value)
    if isinstance(value, str):
        return repr(value[:30]) + "…" * (len(value) > 30)
    if isinstance(value, np.ndarray):
        return brief(value.tolist()) if value.size <= 2 else f"<array of shape {value.shape}>"
    if isinstance(value, set) and not value:
        return "set()"
    if isinstance(value, list | tuple | deque | set | frozenset | dict):
        shown = [
            brief(item, room // 3) + (f": {brief(value[item], 0)}" if isinstance(value, dict) else "")
            for item in islice(value, room)
        ]
        if len(value) > room:
            shown.append(f"… {len(value)} in all")
        marks = "()" if isinstance(value, tuple) else "[]" if isinstance(value, list | deque) else "{}"
        return marks[0] + ", ".join(shown) + marks[1]
    parts = islice(attributes(value).items(), room // 2)
    return f"<{type(value).__name__}{''.join(f' {name}={brief(part, 0)}' for name, part in parts)}>"
