"""What nbval can't see: the lessons' sliders, solutions, predictions and stored pictures."""

import ast
import inspect
import re
from unittest import mock

import ipywidgets as w
import networkx as nx
import pytest
from lesson_cells import FIRST_RELEASE, LESSONS, cells_of, run_cell, solution_to, tagged
from matplotlib import pyplot
from samples import SOLVERS, drawn, graph_of, parts, room

from mazelib import Report, bfs, check, dfs, dfs_stack, example, generate, parse, reconstruct_path, trace
from mazelib.course import feedback
from mazelib.kit import homework_mode

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
every_lesson = pytest.mark.parametrize("cells", LESSONS.values(), ids=LESSONS)


def solved(cells):
    """Run a lesson, with each solution after its exercise. Yield the value of each cell."""
    scope = {}
    for cell in cells:
        if cell.cell_type == "code":
            yield (value := run_cell(cell.source, scope))
        if tagged(cell, "exercise"):
            assert isinstance(value, Report) and not value
            yield (report := run_cell(solution_to(cell, cells), scope))
            assert report.passed, str(report)
            with mock.patch.object(homework_mode, "is_on", True):
                as_homework = run_cell(cell.source.rpartition("\n")[2], scope)
            assert as_homework.passed, str(as_homework)
    pyplot.close("all")


@every_lesson
def test_every_solution_passes_and_every_slider_moves(cells):
    moved = passed = 0
    for value in solved(cells):
        passed += isinstance(value, Report) and value.passed
        for slider in parts(value, w.IntSlider):
            seen = set()
            for position in (slider.max, slider.max // 2, slider.min):
                slider.value = position
                seen.add((bytes(parts(value, w.Image)[0].value), *(p.value for p in parts(value, w.HTML))))
            assert len(seen) == min(3, slider.max + 1), repr(value)
            moved += 1
    assert moved >= 1 and passed == sum(tagged(cell, "solution") for cell in cells) >= 2


@pytest.mark.parametrize("path", FIRST_RELEASE, ids=lambda path: path.stem)
def test_a_lesson_of_the_first_release_still_runs_and_accepts_its_solutions(path):
    cells = cells_of(path)
    passed = [value for value in solved(cells) if isinstance(value, Report) and value.passed]
    assert len(passed) == sum(tagged(cell, "exercise") for cell in cells) >= 2


def functions_in(source):
    return [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]


def working_names():
    """The parameters and variables of our solvers and solutions, and others that a learner might choose."""
    sources = [inspect.getsource(solver) for solver in SOLVERS]
    sources += [solution_to(c, cells) for cells in LESSONS.values() for c in cells if tagged(c, "exercise")]
    nodes = [node for source in sources for function in functions_in(source) for node in ast.walk(function)]
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    others = "current direction frontier grid name order paths result results run seen side solver walls"
    return names | {node.arg for node in nodes if isinstance(node, ast.arg)} | set(others.split())


@pytest.mark.parametrize("lesson", list(LESSONS)[1:])  # lesson 1 asks for no function
def test_a_function_that_forgets_to_make_a_name_gets_a_name_error_in_every_exercise(lesson):
    """The whole lesson has run, as it has for someone who comes back to an exercise."""
    cells, scope, names = LESSONS[lesson], {}, working_names()
    assert {"row", "col", "queue", "visited", "previous", "path", "maze", "moves"} <= names
    for cell in cells:
        if cell.cell_type == "code":
            run_cell(cell.source, scope)
    pyplot.close("all")
    assert not names & scope.keys()
    for cell in cells:
        if tagged(cell, "exercise"):
            for function in functions_in(solution_to(cell, cells)):
                forgetful = (
                    f"def {function.name}({ast.unparse(function.args)}):\n    return visited, row, path"
                )
                run_cell(forgetful, scope)
                with pytest.raises(NameError):
                    scope[function.name](*function.args.args)


@pytest.mark.parametrize("lesson", list(LESSONS)[2:])
def test_a_lesson_that_asks_for_a_search_imports_what_the_courses_solvers_use(lesson):
    scope = {}
    run_cell(LESSONS[lesson][1].source, scope)
    assert {"np", "deque"} <= scope.keys()


def scope_of(lesson, *openings):
    """The names of a lesson after its first code cell, and those that begin in one of these ways."""
    cells, scope = LESSONS[lesson], {}
    for cell in cells:
        if cell is cells[1] or (cell.cell_type == "code" and cell.source.startswith(openings)):
            run_cell(
                solution_to(cell, cells).rpartition("\n")[0] if tagged(cell, "exercise") else cell.source,
                scope,
            )
    return scope


def cell_with(lesson, text):
    return next(cell for cell in LESSONS[lesson] if text in cell.source)


def test_lesson_5s_reconstruction_can_stand_in_for_ours_in_the_searches_of_lessons_3_and_4():
    mine = scope_of("05_path_reconstruction", "def my_reconstruct")["my_reconstruct"]
    for lesson, name in [("03_bfs_trace", "my_bfs"), ("04_dfs_trace", "gap_dfs")]:
        scope = scope_of(lesson, f"def {name}")
        scope["reconstruct_path"] = mine
        assert scope[name](example("blocked")) is None
        assert scope[name](example("tiny")) == bfs(example("tiny"))


def test_the_programs_on_a_plain_grid_agree_with_networkx():
    neighbors = scope_of("02_movement", "plain =", "def grid_neighbors")["grid_neighbors"]
    search = scope_of("03_bfs_trace", "def grid_bfs")["grid_bfs"]
    scope = scope_of("04_dfs_trace", "def reachable", "def count_regions")
    run_cell(
        re.findall(r"(?s)```python\n(.*?)```", cell_with("04_dfs_trace", "count_islands").source)[1], scope
    )
    for maze in (example("loops"), example("blocked"), drawn("S.#./..#E/##.#"), room(32, 32)):
        grid, graph = maze.to_grid(), graph_of(maze)
        assert all(set(neighbors(grid, cell)) == set(graph[cell]) for cell in graph)
        lengths = nx.single_source_shortest_path_length(graph, maze.start)
        assert len(search(grid, maze.start, maze.end) or []) - 1 == lengths.get(maze.end, -1)
        assert scope["reachable"](grid, maze.start) == set(lengths)
        regions = nx.number_weakly_connected_components(graph)
        assert scope["count_islands"](grid) == scope["count_regions"](maze) == regions


def test_the_examples_in_lesson_5s_tasks_are_what_its_solutions_give():
    scope = scope_of("05_path_reconstruction", "sample =", "def solve", "def minutes_to_burn")
    assert (
        f"```\n{scope['solve'](scope['sample'])}\n```"
        in cell_with("05_path_reconstruction", "`solve` gets").source
    )
    assert scope["minutes_to_burn"]([[0, 0, 0, 0, 0]], [(0, 0), (0, 4)]) == 2
    assert scope["minutes_to_burn"]([[0, 1]], [(0, 0)]) == 0


def test_what_lesson_6_says_of_its_heatmaps_and_of_memory_is_so():
    call = cell_with("06_comparison", "show_heatmaps([").source
    maze = eval(re.search(r"generate\(.*?\)", call)[0])
    wide, deep, cells = trace(bfs, maze), trace(dfs, maze), len(maze.to_graph())
    assert len(wide.order) > 0.95 * cells and len(deep.order) < cells / 2
    assert round(len(deep.path) / len(wide.path)) == 2
    homeward = [parent < cell for cell, parent in wide[-1].previous.items()]
    assert sum(homeward) > 0.75 * len(homeward)
    printed = "".join(output.text for output in cell_with("06_comparison", "def compare_memory").outputs)
    assert re.findall(r"[\d.]+", printed) == ["6.2", "81.8", "318.5", "14.4", "103.3", "439.2"]


def test_no_race_is_won_before_its_maze_is_painted():
    calls = [
        re.search(r"parse\(.*?\)", cell_with("06_comparison", f"{name}_pad =").source)[0]
        for name in ("dfs", "bfs")
    ]
    for call in calls:
        maze = eval(call, {"parse": parse})
        assert not feedback("DFS wins", maze) and not feedback("BFS wins", maze)


def test_the_textbooks_dfs_is_depth_first_and_parts_from_dfs_stack_where_lesson_4_says():
    scope = {"reconstruct_path": reconstruct_path}
    run_cell(cell_with("04_dfs_trace", "def dfs_textbook").source.rpartition("\n")[0], scope)
    loops = example("loops")
    assert trace(scope["dfs_textbook"], loops).order == trace(dfs, loops.replace(directions="DULR")).order
    assert check(scope["dfs_textbook"], "dfs") and not check(dfs_stack, "dfs")
    small = example("room")
    waiting = trace(dfs_stack, small)[4].frontier
    assert small.end in waiting and trace(scope["dfs_textbook"], small)[4].frontier == [*waiting, small.end]
    assert trace(scope["dfs_textbook"], small).order[3:] == [(2, 1), small.end]
    assert trace(dfs_stack, small).order[3:] == [(2, 1), (2, 2), (1, 2), (0, 2), small.end]


def test_the_second_race_that_lesson_6_suggests_has_the_other_winner():
    first = example("loops")
    second = eval(re.search(r"Race on `(.+?)`", LESSONS["06_comparison"][2].source)[1], {"loops": first})
    bfs_wins = [len(trace(bfs, maze).order) < len(trace(dfs, maze).order) for maze in (first, second)]
    assert bfs_wins == [False, True]


def test_the_counts_of_lesson_6_are_those_of_a_real_run_and_bear_out_its_bound():
    cell = next(cell for cell in LESSONS["06_comparison"] if "plot_growth(by_size)" in cell.source)
    counts = [list(map(int, re.findall(r"\d+", line))) for line in cell.outputs[0].text.splitlines()]
    assert len(counts) == 4 and all(taken <= v and looks <= 2 * e for v, e, taken, looks in counts)
    maze = generate(11, 11, loops=0.25, seed=0)
    with mock.patch.object(type(maze), "around", autospec=True, side_effect=type(maze).around) as around:
        bfs(maze)
    asked = [call.args[1] for call in around.call_args_list]
    assert counts[0][3] == sum(len(maze.neighbors(cell)) for cell in asked)


def test_the_solved_word_ladder_climbs_from_cold_to_warm(capsys):
    cells, scope = LESSONS["06_comparison"], {}
    code = [cell for cell in cells if cell.cell_type == "code"]
    for source in (code[0].source, code[-3].source, solution_to(code[-2], cells), code[-1].source):
        run_cell(source, scope)
    ladder, to_maze, through_maze = capsys.readouterr().out.splitlines()
    assert ladder == "['COLD', 'CORD', 'CARD', 'WARD', 'WARM']"
    assert (to_maze, through_maze) == ("None", "24 moves through the maze")


def test_the_solvers_in_the_lessons_are_those_of_the_package():
    taught = [cell.source for cells in LESSONS.values() for cell in cells if tagged(cell, "solver")]
    assert sorted(taught) == sorted(inspect.getsource(solver).rstrip() for solver in SOLVERS)


SOLVER_CELLS = {
    re.match(r"def (\w+)", cell.source)[1]: (cells, cell)
    for cells in LESSONS.values()
    for cell in cells
    if tagged(cell, "solver")
}


@pytest.mark.parametrize("name", SOLVER_CELLS)
def test_a_harmless_edit_of_a_solver_gives_the_same_figures_or_says_that_it_was_cut_off(name, capsys):
    cells, solver = SOLVER_CELLS[name]

    def lines_said(source):
        scope, said = {}, []
        for cell in cells:
            if cell.cell_type == "code" and not tagged(cell, "exercise"):
                uses_it = re.search(rf"\b{name}\b", cell.source)
                if uses_it or not re.search(r"\b(stepper|predict|feedback)\(", cell.source):
                    value = run_cell(source if cell is solver else cell.source, scope)
                    said += [*capsys.readouterr().out.splitlines(), repr(value)]
                elif " = " in cell.source:
                    run_cell(cell.source, scope)
        pyplot.close("all")
        return said

    edited = re.sub(r"\bneighbor\b", "other", solver.source)
    assert edited != solver.source
    for before, after in zip(lines_said(solver.source), lines_said(edited), strict=True):
        assert after == before or "cut off" in after


@every_lesson
def test_a_prediction_has_one_right_choice_and_gives_a_reason_for_each(cells):
    asked = [cell for cell in cells if "**Predict:**" in cell.source]
    assert len(asked) >= 2
    for cell in asked:
        verdicts = re.findall(r"</summary>\n\n> ([✓✗]) \*\*[\w ]+\.\*\* .{20,}\n\n</details>", cell.source)
        assert verdicts.count("✓") == 1 and "✗" in verdicts
        assert len(verdicts) == cell.source.count("<details>") == len(re.findall("[✓✗]", cell.source))
        assert cells[cells.index(cell) + 1].cell_type == "code"


@every_lesson
def test_an_exercise_has_a_hint_and_a_solution_and_progress_is_at_hand(cells):
    for index, cell in enumerate(cells):
        if tagged(cell, "exercise"):
            assert tagged(cells[index + 1], "hint") and tagged(cells[index + 2], "solution")
    assert "progress" in cells[1].source


def test_the_first_lesson_says_how_to_come_back():
    assert "Run All Above Selected Cell" in LESSONS["01_representation"][0].source


@every_lesson
def test_a_stored_lesson_shows_its_pictures_and_hides_nothing_from_nbval(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    kinds = [kind for cell in code for output in cell.outputs for kind in output.get("data", {})]
    assert kinds.count("image/png") >= 3 and not any("widget" in kind for kind in kinds)
    pictures = [
        output.data["image/png"]
        for cell in code
        for output in cell.outputs
        if "image/png" in output.get("data", {})
    ]
    assert len(set(pictures)) == len(pictures)
    assert not any("nbval" in (cell.source + str(cell.metadata)).lower() for cell in code)
