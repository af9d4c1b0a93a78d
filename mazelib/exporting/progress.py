"""A progress bar for long work."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic

from IPython.core.getipython import get_ipython
from IPython.display import HTML, DisplayHandle


def tracked(steps: Sequence[int]) -> Iterator[int]:
    """The steps, with a bar once the work has taken a second: in a notebook, or on a terminal."""
    in_notebook = hasattr(get_ipython(), "kernel")
    due, handle = monotonic() + 1, None
    try:
        for done, step in enumerate(steps):
            if monotonic() > due:
                due = monotonic() + 0.2
                if in_notebook:
                    bar = HTML(
                        f'<progress value="{done}" max="{len(steps)}"></progress> {done} of {len(steps)}'
                    )
                    if handle:
                        handle.update(bar)
                    else:
                        handle = DisplayHandle()
                        handle.display(bar)
                elif sys.stderr.isatty():
                    print(
                        f"\r[{'#' * (30 * done // len(steps)):30}] {done} of {len(steps)}",
                        end="",
                        file=sys.stderr,
                    )
            yield step
    finally:
        if handle:
            handle.update(HTML(""))
        elif sys.stderr.isatty():
            print("\r" + " " * 50, end="\r", file=sys.stderr)
