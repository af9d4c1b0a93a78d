"""A view driven by a slider, with back, forward and play."""

from collections.abc import Sequence

import ipywidgets as w

from mazelib.kit.widgets.base import View, button

_SPEEDS = {"slow": 1200, "normal": 500, "fast": 120, "fastest": 30}  # milliseconds a step


class Player(View):
    """Subclasses draw position k in `_show(k)`."""

    def __init__(self, label: str, last: int, unit: str = "step", notes: Sequence[str] = ()) -> None:
        super().__init__(label, notes)
        self.slider = w.IntSlider(0, 0, last, description=unit, layout={"flex": "1 1 180px", "width": "auto"})
        self._play = w.Play(min=0, max=last, interval=_SPEEDS["normal"], show_repeat=False)
        self._play.layout.flex = "0 0 auto"
        speed = w.Dropdown(options=_SPEEDS, value=self._play.interval, description="speed")
        speed.layout.width = "auto"
        speed.observe(lambda change: setattr(self._play, "interval", change.new), "value")
        # One way only: helper.js keeps the player up with the slider, at no cost in messages.
        self._unlisted.append(w.jsdlink((self._play, "value"), (self.slider, "value")))
        self._targets |= {"slider": self.slider.model_id, "play": self._play.model_id}
        back = button("◀ back", lambda: self._move(-1), "back").add_class("mz-back")
        forward = button("forward ▶", lambda: self._move(1), "forward").add_class("mz-forward")
        self._bar = w.HBox([back, forward, self.slider, self._play, speed]).add_class("mz-bar")
        self.slider.observe(lambda _: self._redraw(), "value")

    def _show(self, position: int) -> None:
        raise NotImplementedError

    def _redraw(self) -> None:
        with self._reporting():
            self._show(self.slider.value)

    def _rescale(self, last: int, position: int) -> None:
        """Give the slider a new range and place, and draw."""
        setattr(self._play, "playing" if self._play.has_trait("playing") else "_playing", False)  # 8, 7
        # The browser holds a value to the range that it knows, and sends that back. So the range comes first.
        self.slider.max = self._play.max = max(last, self.slider.max)
        self.slider.value = self._play.value = position
        self.slider.max = self._play.max = last
        self._show(self.slider.value)

    def _move(self, steps: int) -> None:
        """Only until helper.js has loaded. It then takes the clicks, as it does the keys."""
        self.slider.value += steps
