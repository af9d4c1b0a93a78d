"""The guide's JupyterLite commands, and the site that they build, in Chromium.

A real site loads Pyodide and its packages from the internet. Here it is given the same runtime and the
makers' wheels on loopback. There is no matplotlib or Pillow for it, so nothing is drawn.
"""

import hashlib
import json
import shutil
import subprocess
import sys

import lab
import nbformat
import pytest
from hosting import ROOT, activated, free_ports, pip_download, running
from playwright.sync_api import expect
from samples import BFS

WHEEL = "maze_notebooks-0.1.0-py3-none-any.whl"
COMMANDS = f"""\
pip wheel --no-deps --wheel-dir site/files .
maze-notebooks site/files --edition learner --copy-only --install-from emfs:{WHEEL}
jupyter lite build --lite-dir site --output-dir public
"""
KERNEL_NEEDS = ["micropip", "ipython", "jedi"]
CELL = f"""
import sys, piplite
await piplite.install(["numpy", "emfs:{WHEEL}"], deps=False)
from collections import deque
from mazelib import check, parse, trace

{BFS}
verdicts = [check(my_bfs, kind).passed for kind in ("bfs", "dfs")]
print(sys.platform, trace(my_bfs, parse("S.E")).order, *verdicts)
"""


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "tests"), dirs_exist_ok=True)
    subprocess.run(["sh", "-e", "-c", COMMANDS], cwd=clone, env=activated(), check=True)
    return clone / "public"


def test_the_site_holds_the_lessons_the_wheel_and_the_widgets(public):
    lessons = sorted((public / "files").glob("*.ipynb"))
    assert len(lessons) == 6 and (public / "files" / WHEEL).exists()
    assert all(f"emfs:{WHEEL}" in nbformat.read(lesson, 4).cells[0].source for lesson in lessons)
    config = json.loads((public / "jupyter-lite.json").read_text())["jupyter-config-data"]
    extensions = {extension["name"] for extension in config["federated_extensions"]}
    assert extensions >= {"anywidget", "@jupyter-widgets/jupyterlab-manager"}


def add_runtime(public, pyodide):
    """Put Pyodide into the site, with a list of packages that names only the wheels beside it."""
    folder = shutil.copytree(pyodide, public / "pyodide")
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    listed, names = lock["packages"], list(KERNEL_NEEDS)
    for name in names:
        names += {needed.replace("_", "-") for needed in listed[name]["depends"]} - set(names)
    pip_download(folder, "comm", *(f"{name}=={listed[name]['version']}" for name in names))
    lock["packages"] = {}
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.lower().split("-")[:2]
        name = name.replace("_", "-")
        entry = listed.get(name, listed["numpy"] | {"name": name, "imports": [name]})
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] = entry | {"version": version, "file_name": wheel.name, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))

    config = json.loads((public / "jupyter-lite.json").read_text())
    plugins = config["jupyter-config-data"].setdefault("litePluginSettings", {})
    kernel = plugins.setdefault("@jupyterlite/pyodide-kernel-extension:kernel", {})
    kernel |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    (public / "jupyter-lite.json").write_text(json.dumps(config))


def test_the_sites_kernel_installs_the_wheel_and_traces_and_checks(public, pyodide, browser):
    add_runtime(public, pyodide)
    lesson = public / "files" / "01_representation.ipynb"
    notebook = nbformat.read(lesson, 4)
    notebook.cells[0].source = CELL  # the lesson's own first cell would also install matplotlib
    nbformat.write(notebook, lesson)
    (port,) = free_ports(1)
    command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, public, "Serving HTTP", activated()):
        address = f"http://127.0.0.1:{port}/"
        page = lab.Tab(browser, (public, address, "")).page
        page.goto(f"{address}lab/index.html?path={lesson.name}")
        page.get_by_text("Python (Pyodide) | Idle").wait_for(timeout=400_000)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        expected = "emscripten [(0, 0), (0, 1), (0, 2)] True False"
        expect(page.locator(".jp-OutputArea").first).to_contain_text(expected, timeout=400_000)
