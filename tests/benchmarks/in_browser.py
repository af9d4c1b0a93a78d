"""The benchmarks in JupyterLab: from a slider's move to the picture on the screen."""

import tempfile
from contextlib import ExitStack
from functools import cache
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter

import lab
from rows import all_under, spread, verdict, within

SETUP = """
import sys; sys.path.insert(0, {folder!r})
import ipywidgets as w, matplotlib.pyplot as plt, rows
from mazelib import *
maze = generate({side}, {side}, loops=0.1, seed=1)
run = trace(bfs, maze)
slider, dragged = w.IntSlider(max=len(run) - 1), {dragged}
"""
WAYS = {
    "ours": "box = stepper(bfs, maze); slider = box.slider",
    "the floor": """
source, frames = stepper(bfs, maze), {}
for source.slider.value in [*range(1 + dragged), *rows.spread(slider.max)]:
    frames[source.slider.value] = source._image.value
image, forward = w.Image(value=frames[0], width=900), w.Button(tooltip="forward")
slider.observe(lambda change: setattr(image, "value", frames[change.new]), "value")
forward.on_click(lambda _: setattr(slider, "value", slider.value + 1))
box = w.VBox([w.HBox([forward, slider]), image])
""",
    "`interact`": """
def show(step):
    rows.fill(plt.figure(figsize=(9, 2.9), dpi=200), maze, run[step]).suptitle(step)
    plt.show()
box = w.interactive(show, step=slider)
""",
    "ipympl": """
%matplotlib widget
with plt.ioff():
    figure = rows.fill(plt.figure(figsize=(9, 2.9)), maze, run[0])
def show(change):
    figure.axes[1].images[0].set_data(run[change.new].visited)
    figure.suptitle(change.new)
    figure.canvas.draw_idle()
slider.observe(show, "value")
box = w.VBox([slider, figure.canvas])
""",
}

# Runs `act`, and gives the seconds from its end until the last picture that follows has been painted.
TIMER = """async ([kind, values]) => {
  const box = document.querySelector(".bench"), pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const slider = box.querySelector(".noUi-target").noUiSlider;
  let painted = 0;
  const note = () => requestAnimationFrame(() => { painted = performance.now(); });
  box.addEventListener("load", note, true);
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    note();
    return draw.apply(this, parts);
  };
  async function timed(act, quiet) {
    const began = await act();
    const since = () => performance.now() - Math.max(painted, began);
    while (painted < began ? since() < 5000 : since() < quiet) await pause(10);
    return (painted - began) / 1000;
  }
  const move = (value) => { const now = performance.now(); slider.set(value); return now; };
  const acts = {
    move,
    async drag(last) { for (let k = 1; k < last; k++) { move(k); await pause(4); } return move(last); },
    clicks(count) {
      const now = performance.now();
      for (let k = 0; k < count; k++) box.querySelector("button[title=forward]").click();
      return now;
    },
  };
  const times = [];
  for (const value of values) {
    if (kind !== "move" && +slider.get()) await timed(() => move(0), 300);
    times.push(await timed(() => acts[kind](value), kind === "move" ? 150 : 700));
  }
  box.removeEventListener("load", note, true);
  CanvasRenderingContext2D.prototype.drawImage = draw;
  return times;
}"""
LIMITS = {21: 1.3, 201: 1.5}  # times the floor, by the maze's side
OPEN = ExitStack()  # run.py closes it
RSS = "__import__('psutil').Process().memory_info().rss"


@cache
def session():
    """One Chromium and one server for all rows. Each tab still gets a kernel of its own."""
    server = OPEN.enter_context(lab.serve(OPEN.enter_context(tempfile.TemporaryDirectory())))
    return OPEN.enter_context(lab.chromium()), server


def opened(side, way, dragged=0):
    tab = lab.Tab(*session(), density=2)
    setup = SETUP.format(folder=str(Path(__file__).parent), side=side, dragged=dragged)
    tab.run(setup, WAYS[way] + "\nbox.add_class('bench')")
    tab.page.locator(".bench :is(img, canvas)").last.scroll_into_view_if_needed()
    tab.page.wait_for_timeout(2000)
    return tab


def slider(side):
    tabs = [opened(side, way) for way in ("ours", "the floor")]
    places = spread(int(tabs[0].ask("slider.max")))
    ours, floor = [], []
    for some in places[:5], places[5:10], places[10:]:  # in turns, so that they share the machine's moods
        for tab, times in zip(tabs, (ours, floor), strict=True):
            times += tab.page.evaluate(TIMER, ["move", some])
    for tab in tabs:
        tab.close()
    assert min(median(ours), median(floor)) > 0, "a picture never came"
    yield within(f"slider to picture, {side}x{side}", median(ours), "the floor", median(floor), LIMITS[side])


def lag(side):
    times = {}
    for ways in (["ours", "the floor"], ["`interact`"], ["ipympl"]):
        tabs = {way: opened(side, way, dragged=200) for way in ways}
        trials = {"move": spread(int(tabs[ways[0]].ask("slider.max")))}
        trials |= {"drag": [200], "clicks": [50]} if "ours" in ways else {}
        # The two that are held against each other take turns, so that they share the machine's moods.
        for _ in range(7 if "ours" in ways else 1):
            for (kind, values), (way, tab) in product(trials.items(), tabs.items()):
                times.setdefault((way, kind), []).extend(tab.page.evaluate(TIMER, [kind, values]))
                assert tab.ask("slider.value") == str(values[-1])
        for tab in tabs.values():
            tab.close()
    times = {key: median(samples) for key, samples in times.items()}
    assert min(times.values()) > 0, "a picture never came"
    size = f"{side}x{side}"
    for way in list(WAYS)[1:]:
        limit = LIMITS[side] if way == "the floor" else None
        yield within(f"slider to picture, {size}", times["ours", "move"], way, times[way, "move"], limit)
    for kind, what in (("drag", "a 200-step drag"), ("clicks", "50 clicks")):
        yield within(f"after {what}, {size}", times["ours", kind], "the floor", times["the floor", kind], 4)


def lessons():
    tab = lab.Tab(*session()).new("")  # loading JupyterLab takes longer than a lesson, so they share a page
    times, sizes = [], []
    for lesson in sorted(tab.folder.glob("0?_*.ipynb")):
        tab.page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
        tab.page.evaluate(f"{lab.PANEL}.dispose()")
        tab.command("docmanager:open", path=lesson.name)
        tab.page.wait_for_function(f"{lab.PANEL}?.sessionContext.session?.kernel?.status === 'idle'")
        began = perf_counter()
        tab.run_all()
        times.append(perf_counter() - began)
        sizes.append(int(tab.ask(RSS)) / 1e6)
    tab.close()
    yield all_under("Run All, lessons 1 to 6", times, 15, "s", digits=1)
    yield all_under("kernel after it", sizes, 300, "MB", digits=0)


def many_steppers():
    cells = ["for _ in range(10): display(stepper(bfs, example()))"] * 10
    tab = lab.Tab(*session()).run("from mazelib import *", *cells)
    size = int(tab.ask(RSS)) / 1e6
    assert tab.page.locator(".mz-still").count() == 100
    tab.close()
    yield all_under("kernel with 100 open steppers", [size], 300, "MB", digits=0)


def memory():
    tab = opened(21, "ours")

    def moves(count):
        tab.ask(f"sum(setattr(slider, 'value', 37 * k % 200) is None for k in range({count}))")

    def reruns(count):
        tab.page.evaluate(f"{lab.PANEL}.content.activeCellIndex = 1")
        for _ in range(count):
            tab.command("notebook:run-cell")

    for what, action, count in (("slider moves", moves, 2000), ("runs of a cell", reruns, 50)):
        action(count // 5)
        before = int(tab.ask(RSS)) / 1e6
        for _ in range(10):
            action(count // 10)
        after = int(tab.ask(RSS)) / 1e6
        flat = verdict(after < 1.1 * before, "flat")
        yield (
            f"kernel after {count:,} {what}",
            f"{after:.0f} MB",
            f"before, {before:.0f} MB",
            f"{after / before:.2f}x",
            flat,
        )
    tab.close()
