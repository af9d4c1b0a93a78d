"""Each file here needs an environment of its own, which .ci/run builds. Plain `pytest` leaves them out."""

import subprocess

import lab
import pytest
from hosting import PYODIDE, WASM_NUMPY, pip_download


@pytest.fixture(scope="module")
def browser():
    assert lab.CHROMIUM, "These tests need chromium on PATH."
    with lab.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    """A folder with the Pyodide runtime, and numpy's own wheel for it."""
    prefix = tmp_path_factory.mktemp("pyodide")
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--prefix", prefix, PYODIDE], check=True)
    folder = prefix / "node_modules" / "pyodide"
    pip_download(folder, WASM_NUMPY)
    return folder
