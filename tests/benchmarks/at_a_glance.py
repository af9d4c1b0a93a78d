"""The browser's rows of the README's table, without the slow peers and the long soaks of in_browser.py."""

import tempfile
from statistics import median

import lab
from in_browser import TIMER, lessons, many_steppers, opened
from rows import spread, within


def glance():
    with tempfile.TemporaryDirectory() as home, lab.serve(home) as server, lab.chromium() as chromium:
        yield slider(chromium, server, 21, 1.3)
        yield slider(chromium, server, 201, 1.5)
        yield from lessons(chromium, server)
        yield many_steppers(chromium, server)


def slider(chromium, server, side, limit):
    tabs = [opened(chromium, server, side, way) for way in ("ours", "the floor")]
    places = spread(int(tabs[0].ask("slider.max")))
    ours, floor = [], []
    for _ in range(3):
        for tab, times in zip(tabs, (ours, floor), strict=True):
            times += tab.page.evaluate(TIMER, ["move", places])
    for tab in tabs:
        tab.close()
    assert min(median(ours), median(floor)) > 0, "a picture never came"
    return within(f"slider to picture, {side}x{side}", median(ours), "the floor", median(floor), limit)
