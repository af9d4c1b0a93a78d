"""What the other files here run is what the guide tells an instructor to paste."""

import pytest
from hosting import ROOT
from test_hub import HOOK
from test_lite import COMMANDS


@pytest.mark.parametrize("text", [HOOK, COMMANDS], ids=["hub", "lite"])
def test_the_guide_has_it_letter_for_letter(text):
    assert text in (ROOT / "notebooks" / "README.md").read_text("utf-8")
