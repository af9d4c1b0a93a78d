"""Take the README's picture of the stepper: python tests/browser/readme_picture.py"""

import tempfile
from pathlib import Path

import lab

CELL = """
from mazelib import bfs, example, stepper
widget = stepper(bfs, example("garden"))
widget.slider.value = 10
widget
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, lab.serve(home) as server, lab.chromium() as browser:
        tab = lab.Tab(browser, server, 1440, 900, density=2).run(CELL)
        tab.page.wait_for_selector(".mz img[alt]")
        tab.page.locator(".mz").screenshot(path=Path(__file__).parents[2] / "notebooks" / "stepper.png")
        tab.close()
