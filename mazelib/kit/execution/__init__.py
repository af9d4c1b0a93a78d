"""Calls a user's function safely. It knows nothing of searches, steps or exercises.

    functions     a function's code, name and source
    guard         one call, stopped if it runs away; `budget` holds its limits
    stand_ins     what is set aside during that call: output, waiting, and leaving Python
    watchdog      how a call that is blocked, or interrupted, is stopped
    outcomes      how the call ended
    returned      whether its answer is a path
    values        a short text for any value

>>> from mazelib.kit.execution.guard import Guard
>>> def idle():
...     while True:
...         print("still here")
>>> outcome = Guard(idle, cells=1).call()
>>> outcome.why, outcome.printed[:10]
('endless', 'still here')
"""

from mazelib.kit.execution.budget import CLASSROOM, Budget
from mazelib.kit.execution.bytecode import (
    COMPREHENSIONS,
    displayed_on_any_line,
    drops_result,
    has_returned,
    is_stub,
)
from mazelib.kit.execution.functions import (
    GRID_GIVEN,
    NAMELESS,
    as_a_grid,
    by_name,
    code_of,
    function_behind,
    in_library,
    name_of,
    require_function,
    source_of,
    takes_a_grid,
)
from mazelib.kit.execution.guard import Guard
from mazelib.kit.execution.outcomes import TOO_DEEP, Outcome, Place, plain_interrupt, warn_of_our_bug
from mazelib.kit.execution.returned import cached_path, fault_in, numbers_in, path_in
from mazelib.kit.execution.stand_ins import nothing_shown
from mazelib.kit.execution.values import FAR, attributes, brief, cell_in, glimpse, head_of, is_data, listed
from mazelib.kit.execution.watchdog import Signals

__all__ = [
    "CLASSROOM",
    "COMPREHENSIONS",
    "FAR",
    "GRID_GIVEN",
    "NAMELESS",
    "TOO_DEEP",
    "Budget",
    "Guard",
    "Outcome",
    "Place",
    "Signals",
    "as_a_grid",
    "attributes",
    "brief",
    "by_name",
    "cached_path",
    "cell_in",
    "code_of",
    "displayed_on_any_line",
    "drops_result",
    "fault_in",
    "function_behind",
    "glimpse",
    "has_returned",
    "head_of",
    "in_library",
    "is_data",
    "is_stub",
    "listed",
    "name_of",
    "nothing_shown",
    "numbers_in",
    "path_in",
    "plain_interrupt",
    "require_function",
    "source_of",
    "takes_a_grid",
    "warn_of_our_bug",
]
