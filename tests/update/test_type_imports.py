"""Imports that only annotations use are left out of what goes on to the board."""

import pytest

from nekoboard_host.install.type_imports import removed_from

SOURCE = b"""from shapes import (
    Point,
    Size,
    area,
)
from sizes import Metres

def grow(size: Size) -> "Metres":
    return area(size)
"""


def test_only_what_runs_or_another_module_takes_is_kept_on_the_same_lines():
    stripped = removed_from({"pkg/a.py": SOURCE, "pkg/b.py": b"from pkg.a import Point\n"})
    lines = stripped["pkg/a.py"].split(b"\n")
    assert lines[:6] == [b"from shapes import Point, area", *[b""] * 5]
    assert lines[6:] == SOURCE.split(b"\n")[6:]


@pytest.mark.parametrize(
    "source",
    [
        b"from board import GameUi\n",
        b"from board import *\n",
        b"\nTYPE_CHECKING = False\nif not TYPE_CHECKING:\n    pass\n",
    ],
)
def test_what_no_annotation_explains_is_left_alone(source):
    assert removed_from({"ui.py": source}) == {"ui.py": source}
