"""Speed, as ratios within one run. Needs `pip install -e ".[bench]"`, and Chromium on PATH."""

import argparse
import platform
import sys
from functools import partial
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in (".", "browser")]

import in_browser
import in_process
import learner
import lesson_calls
from rows import middle

# The table in tests/README.md.
TABLE = {
    "solvers": in_process.solvers,
    "slider-21": partial(in_browser.slider, 21),
    "slider-201": partial(in_browser.slider, 201),
    "steppers": in_browser.many_steppers,
    "run-all": in_browser.lessons,
    "imports": in_process.imports,
    "scaling": partial(in_process.time_growth, "`trace(bfs)`", in_process.traced_bfs),
    "scaling-memory": partial(in_process.memory_growth, in_process.traced_bfs),
    "exports": in_process.exports,
    "learner": learner.learner,
}
PARTS = TABLE | {
    "lesson-calls": lesson_calls.all_calls,
    "kernel": in_process.kernel,
    "tracing": in_process.tracing,
    "slow-peers": in_process.slow_peers,
    "lag-21": partial(in_browser.lag, 21),
    "lag-201": partial(in_browser.lag, 201),
    "leaks": in_browser.memory,
}
ONCE = ["steppers", "scaling-memory"]  # they count bytes, which the machine's moods don't change


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: all of {' '.join(PARTS)}")
    parser.add_argument("--table", action="store_true", help="only the parts in the README's table")
    parser.add_argument("--runs", type=int, choices=[1, 3, 5], default=1, help="print each row's median run")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}. Choose from {' '.join(PARTS)}")
    print(
        f"Python {platform.python_version()}, {platform.machine()}, runs: {options.runs} (memory alone: 1)\n"
    )
    print("| what | ours | against | result | target |\n|---|---|---|---|---|", flush=True)
    for name in options.parts or (TABLE if options.table else PARTS):
        *earlier, last = (PARTS[name]() for _ in range(1 if name in ONCE else options.runs))
        for runs in zip(*map(list, earlier), last, strict=True):  # a row is printed as its last run ends
            print("| " + " | ".join(middle(runs)) + " |", flush=True)


if __name__ == "__main__":
    with in_browser.OPEN:
        main()
