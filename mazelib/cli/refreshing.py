"""`--refresh`: run a notebook and store its outputs, for nbval to compare with."""

from pathlib import Path
from subprocess import DEVNULL

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from mazelib.cli.editions import read
from mazelib.files import staged
from mazelib.maze import MazeError

_WIDGET = "application/vnd.jupyter.widget-view+json"
_SECONDS_A_CELL = 300


def refresh(path: Path) -> None:
    """Store new outputs, without links to live widgets. If a cell fails, raise and write nothing."""
    notebook = read(path)
    # With no folders to search, the only kernel is this Python: the one that --nbval-current-env uses.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=_SECONDS_A_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        client.execute(cwd=str(path.parent), cleanup_kc=True, stderr=DEVNULL)  # the kernel's own log
    except CellExecutionError as error:
        cell = f"Code cell {client.code_cells_executed}"
        raise MazeError(f"{cell} failed with {error.ename}: {error.evalue}") from None
    except (CellTimeoutError, DeadKernelError) as error:
        raise MazeError(f"Code cell {client.code_cells_executed} did not finish: {error}") from None
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}  # without the version, which is noise in a diff
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(_WIDGET, None)
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    with staged(path) as file:
        nbformat.write(notebook, file)
