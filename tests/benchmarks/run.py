"""Speed, as ratios within one run: python tests/benchmarks/run.py [PART ...]

Needs `pip install -e ".[bench]"`, and Chromium on PATH for the parts `browser` and `course`.
"""

import platform
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))

import in_browser
import in_process

PARTS = {
    "kernel": in_process.kernel,
    "solvers": in_process.solvers,
    "scaling": in_process.scaling,
    "browser": in_browser.browser,
    "course": in_browser.course,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| what | ours | against | result | target |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name]():
            print("| " + " | ".join(row) + " |", flush=True)
