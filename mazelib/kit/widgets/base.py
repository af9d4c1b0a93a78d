"""What every widget shares: its picture, its display bundle, its errors, and its end."""

import traceback
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from weakref import WeakKeyDictionary

import anywidget
import ipywidgets as w
import traitlets
from IPython.core.getipython import get_ipython

from mazelib.display import Bundle, in_a_notebook
from mazelib.kit.drawing import Board, Painter, Picture, State, as_png, markup, smaller, style
from mazelib.kit.widgets import stills

# ipywidgets keeps every widget until it is closed. So only the views used last keep their figure,
# and a cell or an `interact` that runs again closes the views that it made before.
_KEPT = 4
_painters: OrderedDict["View", Painter] = OrderedDict()
_made_in: WeakKeyDictionary["View", dict[object, object]] = WeakKeyDictionary()


def script(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def button(label: str, action: Callable[[], object], tooltip: str = "") -> w.Button:
    made = w.Button(description=label, tooltip=tooltip or label, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def note_html(text: str) -> str:
    return f'<div class="mz-note mz-say">{markup.prose(text)}</div>'


def _runs_under_way() -> dict[object, object]:
    """The cell and the `interact` that are running now, each with what tells this run from its others."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else {}
    cell, header = request.get("metadata", {}).get("cellId"), request.get("header", {})
    runs = {cell: header["msg_id"]} if cell and header["msg_type"] == "execute_request" else {}
    # `interactive` is `self` to its callback's caller, and `interactive_output` has only its `out`.
    return runs | {
        frame.f_locals.get("self") or frame.f_locals["out"]: frame
        for frame, _ in traceback.walk_stack(None)
        if frame.f_globals.get("__name__") == w.interactive.__module__
        and frame.f_code.co_name in ("update", "observer")
    }


class Helper(anywidget.AnyWidget):
    """Invisible. Brings the style sheet, the keys, and what a screen reader needs."""

    _esm = markup.LISTING_JS + script("helper.js")
    _css = markup.CSS
    targets = traitlets.Dict().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)


class View(w.VBox):  # type: ignore[misc]
    """A box with a picture. Subclasses give the board, and the text that states their result.

    `notes` stand under the live view and with its still picture.
    """

    def __init__(self, label: str, notes: Sequence[str] = ()) -> None:
        super().__init__()
        self.add_class("mz")
        self._image = w.Image(format="png")
        self._problem = w.HTML()
        self._label, self._notes = label, notes
        self._targets = {"box": self.model_id}  # the models that helper.js works on
        self._unlisted: list[w.Widget] = []  # to be closed with the view, though not among its children
        _made_in[self] = now = _runs_under_way()
        for view, then in list(_made_in.items()):
            if any(now.get(maker, run) != run for maker, run in then.items()):
                view.close()

    def _board(self) -> Board:
        raise NotImplementedError

    def _summary(self) -> str:
        raise NotImplementedError

    def _still(self) -> bytes:
        """The picture that stands in where no kernel runs."""
        return bytes(self._image.value)

    def _still_words(self) -> str:
        return markup.notes_html(self._notes)

    def _arrange(self, *children: w.Widget) -> None:
        # The helper reads its targets once, so it must be made with them.
        helper = Helper(label=self._label, targets=self._targets)
        self.children = [*children, w.HTML(markup.notes_html(self._notes)), self._problem, helper]

    def _png(self, states: Sequence[State | None]) -> bytes:
        with style.LOCK:
            if self not in _painters:
                _painters[self] = Painter(self._board())
                self._image.width = _painters[self].board.width
                while len(_painters) > _KEPT:
                    _painters.popitem(last=False)[1].close()
            _painters.move_to_end(self)
            return as_png(_painters[self].frame(states), effort=1)

    def _drop_board(self) -> None:
        with style.LOCK:
            if self in _painters:
                _painters.pop(self).close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show an error in the widget. In a kernel's callback it would otherwise vanish."""
        try:
            with style.LOCK:
                yield
            self._problem.value = ""
        except Exception as error:
            self._problem.value = markup.error_html(error)
            if not in_a_notebook():
                raise

    def close(self) -> None:
        if getattr(self, "comm", None) and hasattr(self, "_unlisted"):
            self._drop_board()
            _made_in.pop(self, None)
            for part in (*self.children, *self._unlisted, self.layout):
                close_all(part)
            self._image.value = b""
            self._forget()
        super().close()

    def __del__(self) -> None:
        """Nothing: an open widget is let go only as Python exits, when it is too late to close it."""

    def _forget(self) -> None:
        """Let go of anything large: IPython's output history may keep a closed view."""

    def _as_picture(self) -> Picture:
        if "mz-lecture" in self._dom_classes:  # how the run ends would answer the class's question
            return Picture(smaller(bytes(self._image.value)), int(self._image.width), self._label)
        return Picture(smaller(self._still()), int(self._image.width), repr(self))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self._as_picture()._repr_mimebundle_()
        return stills.link_to(self.model_id) | data, metadata

    def _ipython_display_(self, **_: object) -> None:
        if self.comm:
            stills.publish(self.model_id, self._as_picture(), self._still_words())
        else:
            print("This widget was closed when its cell was run again.")

    def __repr__(self) -> str:
        is_open = getattr(self, "comm", None) and self.children
        return "\n".join([self._summary(), *self._notes]) if is_open else "<closed widget>"


def close_all(widget: w.Widget) -> None:
    """Close a widget with its children, layout and style, which ipywidgets leaves open."""
    if not isinstance(widget, View):
        parts = (getattr(widget, name, None) for name in ("layout", "style"))
        for part in (*getattr(widget, "children", ()), *filter(None, parts)):
            close_all(part)
    widget.close()
