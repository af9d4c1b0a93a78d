"""Speed, as ratios within one run. Needs `pip install -e ".[bench]"`, and Chromium on PATH."""

import argparse
import platform
import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in (".", "browser")]

import at_a_glance
import in_browser
import in_process
import learner
from rows import middle

# The table in tests/README.md.
TABLE = {
    "imports": in_process.imports,
    "glance": at_a_glance.glance,
    "learner": learner.learner,
    "solvers": in_process.solvers,
    "scaling": in_process.scaling,
}
PARTS = TABLE | {
    "kernel": in_process.kernel,
    "tracing": in_process.tracing,
    "slow-peers": in_process.slow_peers,
    "browser": in_browser.browser,
    "course": in_browser.course,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: all of {' '.join(PARTS)}")
    parser.add_argument("--table", action="store_true", help="only the parts in the README's table")
    parser.add_argument("--runs", type=int, choices=[1, 3, 5], default=1, help="print each row's median run")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}. Choose from {' '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, runs: {options.runs}\n")
    print("| what | ours | against | result | target |\n|---|---|---|---|---|")
    for name in options.parts or (TABLE if options.table else PARTS):
        for runs in zip(*(list(PARTS[name]()) for _ in range(options.runs)), strict=True):
            print("| " + " | ".join(middle(runs)) + " |", flush=True)


if __name__ == "__main__":
    main()
