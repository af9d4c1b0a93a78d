"""What the lessons call in `mazelib.course`, and the `maze-notebooks` command, each against its floor."""

import json
import os
import subprocess
import sys
from functools import partial
from itertools import cycle
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from rows import in_turns, new_png, spread, within

from mazelib import bfs, check, course, dfs, generate, stepper, trace
from mazelib.course.function_exercises import FUNCTION_EXERCISES
from mazelib.kit.checking import answers
from mazelib.lesson_files import SHIPPED, lessons

MAZES = [generate(rows, cols, loops=0.15, seed="unseen") for rows, cols in ((7, 10), (27, 35), (73, 99))]
COMMAND, JUPYTER = (str(Path(sys.executable).with_name(name)) for name in ("maze-notebooks", "jupyter"))


def rows_for(actions, where, name, floor, rounds=3):
    theirs, *times = in_turns([floor, *actions.values()], rounds)
    for what, ours in zip(actions, times, strict=True):
        yield within(f"{what}{where}", ours, name, theirs)


def size_of(maze):
    return f", {maze.rows}x{maze.cols}"


def pictures():
    for maze in MAZES:
        actions = {
            "`show`": partial(course.show, maze, bfs(maze)),
            "`show_graph`": partial(course.show_graph, maze),
            "`show_levels`": partial(course.show_levels, maze),
            "`show_heatmaps`": partial(course.show_heatmaps, [bfs, dfs], maze),
        }
        figure = partial(new_png, maze, trace(bfs, maze)[-1])
        yield from rows_for(actions, size_of(maze), "a plain figure", figure)


def moving(slider):
    places = cycle([0, *(place for place in spread(slider.max) if place)])
    return lambda: setattr(slider, "value", next(places))


def sliders():
    for maze in MAZES:
        run = trace(bfs, maze)
        sliders = {
            "`pick_cell`": course.pick_cell(maze).col,
            "`walk`": course.walk(maze, "RDLU" * 9).slider,
            "`walk_back`": course.walk_back(run[-1].previous, maze).slider,
            "`show_tree`": course.show_tree(run).slider,
        }
        actions = {f"a move of {name}": moving(slider) for name, slider in sliders.items()}
        floor = moving(stepper(bfs, maze).slider)
        yield from rows_for(actions, size_of(maze), "of a stepper", floor, rounds=11)


def solve_plainly(maze):
    return [solver(maze) for solver in [bfs, dfs] * 10]


def measurements():
    for maze in MAZES:
        actions = {"`measure` on 10 mazes": partial(course.measure, [bfs, dfs], [maze] * 10)}
        yield from rows_for(actions, size_of(maze), "the plain solvers", partial(solve_plainly, maze))
    results = course.measure([bfs, dfs], MAZES * 10)
    actions = {
        "`plot_measures`": partial(course.plot_measures, one=results, other=results),
        "`plot_growth`": partial(course.plot_growth, {70: results, 945: results}),
        "`plot_times`": partial(course.plot_times, [bfs, dfs], MAZES[0]),
    }
    yield from rows_for(actions, "", "a plain figure", partial(new_png, MAZES[0], trace(bfs, MAZES[0])[-1]))


def exercises():
    actions = {}
    for name, exercise in FUNCTION_EXERCISES.items():
        answer = next(
            function for key, function in vars(answers).items() if key.startswith(exercise.answers_prefix)
        )
        actions[f'a passing `feedback("{name}")`'] = partial(course.feedback, name, answer)
    yield from rows_for(actions, "", "`check` of a BFS", partial(check, answers.bfs_with_a_set, "bfs"))

    def read():
        return [json.loads(lesson.read_bytes()) for lesson in lessons()]

    yield from rows_for({"`progress`": partial(course.progress, SHIPPED)}, "", "reading the files", read)


def run(*words):
    subprocess.run(words, check=True, capture_output=True)


def copy(*flags):
    with TemporaryDirectory() as folder:
        run(COMMAND, f"{folder}/source/mazes", "--copy-only", *flags)


def start(home, *words):
    """Start a server on loopback, and stop it as soon as it is ready."""
    flags = ["--no-browser", "--ip=127.0.0.1", "--allow-root", "--LabApp.news_url="]
    env = os.environ | {"JUPYTER_RUNTIME_DIR": home, "JUPYTER_CONFIG_DIR": home}
    with subprocess.Popen([*words, *flags], cwd=home, env=env, stderr=PIPE, stdout=DEVNULL) as server:
        assert any(b"is running at" in line for line in server.stderr)
        server.kill()


def opening():
    def first_time():
        with TemporaryDirectory() as fresh:
            start(fresh, COMMAND, "--edition", "learner")

    with TemporaryDirectory() as home:
        actions = {
            "the command, until JupyterLab is up": first_time,
            "the same on coming back": partial(start, home, COMMAND, "--edition", "learner"),
        }
        yield from rows_for(actions, "", "`jupyter lab`", partial(start, home, f"{JUPYTER}-lab"))


def command():
    editions = ("instructor", "learner", "homework")
    actions = {f"the command, `--edition {name}`": partial(copy, "--edition", name) for name in editions}
    yield from rows_for(
        actions, "", "importing nbformat", partial(run, sys.executable, "-c", "import nbformat")
    )
    with TemporaryDirectory() as folder:
        lesson = Path(folder, lessons()[2].name)
        lesson.write_bytes(lessons()[2].read_bytes())
        actions = {
            "`--refresh` of lesson 3": partial(run, COMMAND, folder, "--refresh", "--force"),
            "`--edition homework --from` lesson 3": partial(copy, "--edition", "homework", "--from", folder),
        }
        execute = partial(run, f"{JUPYTER}-execute", str(lesson))
        yield from rows_for(actions, "", "`jupyter execute`", execute, rounds=1)


def all_calls():
    for part in (pictures, sliders, measurements, exercises, opening, command):
        yield from part()
