"""What `stepper` and `compare` share: solvers on a slider, a menu of direction orders, and parts to hide."""

from collections.abc import Callable, Iterable, Sequence, Set
from html import escape

import ipywidgets as w

from mazelib.kit.drawing import markup
from mazelib.kit.execution import function_behind
from mazelib.kit.tracing import Run, Solver, run_solver
from mazelib.kit.widgets.player import Player
from mazelib.maze import MazeError

_ORDERS = ("RLUD", "LDRU", "URDL", "DRUL", "DULR", "UDLR", "RDLU", "LURD")


def _following(solver: Solver) -> Callable[[], tuple[Solver, str]]:
    """Gives the solver to run now, and what to tell the user if its `def` or `class` has been run again."""
    function = function_behind(solver)
    names, name = getattr(function, "__globals__", {}), getattr(function, "__qualname__", "").split(".")[0]
    first = names.get(name)

    def latest() -> tuple[Solver, str]:
        if names.get(name) is first or not callable(names.get(name)):
            return solver, ""
        if solver is first:
            return names[name], f"This now runs your latest definition of {name}."
        # A method, a partial or a closure holds on to the old code.
        return (
            solver,
            f"This still runs your earlier definition of {name}. Run the cell again for the new one.",
        )

    return latest


class Switches(w.HBox):  # type: ignore[misc]
    """A checkbox to hide each part. The hidden ones come first, in the order in which a key reveals them."""

    def __init__(self, parts: Iterable[str], hide: Iterable[str] | str) -> None:
        parts, hidden = list(parts), [hide] if isinstance(hide, str) else list(hide)
        if unknown := [part for part in hidden if part not in parts]:
            raise MazeError(f"Can't hide {unknown[0]!r}. The parts are {', '.join(map(repr, parts))}.")
        if isinstance(hide, Set):  # which has no order of its own
            hidden.sort(key=parts.index)
        layout = {"width": "auto", "margin": "0 12px 0 4px"}
        self._boxes = {
            part: w.Checkbox(part not in hidden, description=part, indent=False, layout=layout)
            for part in dict.fromkeys([*hidden, *parts])
        }
        self._hint = w.HTML()
        super().__init__([*self._boxes.values(), self._hint])
        self.add_class("mz-bar").add_class("mz-reveal")
        self._advise()
        self.on_change(self._advise)

    @property
    def hidden(self) -> frozenset[str]:
        return frozenset(part for part, box in self._boxes.items() if not box.value)

    def on_change(self, action: Callable[[], None]) -> None:
        for box in self._boxes.values():
            box.observe(lambda _: action(), "value")

    def _advise(self) -> None:
        part = next((part for part, box in self._boxes.items() if not box.value), None)
        advice = f"Press B or . to show <b>{escape(part)}</b>." if part else ""
        self._hint.value = f'<span class="mz-aside">{advice}</span>'


class Replay(Player):
    """Subclasses take new runs of their solvers in `_replay`."""

    def __init__(self, label: str, runs: Sequence[Run], switches: Switches, unit: str = "step") -> None:
        self._maze, self._switches, self._news = runs[0].maze, switches, w.HTML()
        super().__init__(label, 0, unit, self._maze.notes)
        self._solvers = [_following(run.solver) for run in runs]
        allowed = ("".join(move for move in order if move in self._maze.directions) for order in _ORDERS)
        options = list(dict.fromkeys([self._maze.directions, *allowed]))
        menu = w.Dropdown(options=options, description="order", layout={"width": "auto"})
        menu.observe(lambda change: self._reorder(change.new), "value")
        self._bar.children += (menu,)
        switches.on_change(self._switch)

    def _replay(self, runs: Sequence[Run]) -> None:
        raise NotImplementedError

    def _arrange_with(self, words: w.Widget, lecture: bool) -> None:
        """The bar, the picture and the words; and the switches, in a lecture or if a part is hidden."""
        self._arrange(self._bar, self._news, self._image, words, self._switches)
        if lecture:
            self.add_class("mz-lecture")
        elif not self._switches.hidden:
            self._switches.remove_class("mz-reveal").layout.display = "none"

    def _switch(self) -> None:
        self._drop_board()  # titles and legends say what is hidden
        self._redraw()

    def _reorder(self, order: str) -> None:
        with self._reporting():
            maze = self._maze.replace(directions=order)
            solvers, news = zip(*(latest() for latest in self._solvers), strict=True)
            self._replay([run_solver(solver, maze) for solver in solvers])
            self._news.value = markup.notes_html(filter(None, dict.fromkeys(news)))
