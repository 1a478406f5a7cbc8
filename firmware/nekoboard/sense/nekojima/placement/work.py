"""Divides a long computation into slices that each fit one step of the board.

Generators here yield between pieces of work. Nine pieces in ten take under 2 ms on the chip, unless the
`yield` before them gives another length. Slices are planned, not timed, so that captures replay exactly.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeAlias, TypeVar

    _Result = TypeVar("_Result")
    Work: TypeAlias = Generator[int | None, None, _Result]
else:
    Work = None  # so that other modules can import the name for their annotations

# In milliseconds.
SHORT = 1
_USUAL = 2
LONG = 3
VERY_LONG = 5
_SLICE = 8
_REVIEW = 2


class Slicer:
    def __init__(self) -> None:
        self._used = 0

    def follow_review(self) -> None:
        """The next slice shares its step with a review of the load's stability."""
        self._used = _REVIEW

    def run(self, work: "Work[list[dict]]") -> "Generator[None, None, list[dict]]":
        planned = VERY_LONG
        try:
            while True:
                piece = next(work) or _USUAL
                planned += piece
                if planned > _SLICE:
                    self._used = 0
                    yield
                    planned = self._used + piece
        except StopIteration as stop:
            return stop.value
