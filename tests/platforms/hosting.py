"""What the platform tests share: servers on loopback, and downloads."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The wheel must be built for this runtime's Python and Emscripten.
PYODIDE, WASM_NUMPY = "pyodide@314.0.8", "numpy==2.6.0rc1"
WASM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def pip_download(folder, *requirements):
    command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:", *WASM]
    subprocess.run([*command, "--dest", folder, *requirements], check=True)


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def activated(*folders):
    """The environment variables of a shell in which this Python is active."""
    path = [*map(str, folders), str(Path(sys.executable).parent), os.environ["PATH"]]
    return os.environ | {"PATH": os.pathsep.join(path)}


@contextmanager
def running(command, home, ready, env):
    """A server with a home folder of its own, from when its log says `ready`."""
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=home, env=env | {"HOME": str(home)}, stdout=output, stderr=output
        )
        try:
            deadline = time.monotonic() + 180
            while ready not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield
        finally:
            server.terminate()
            server.wait(120)
