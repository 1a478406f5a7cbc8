"""What the lights ask for. The ring says where, and the counter says what."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nekoboard.layout import COUNTER_COLUMNS, COUNTER_LEDS, COUNTER_ROWS, DISTRICTS
from nekoboard.panel import colors, glyphs
from nekoboard.panel.scene import LONG, WHOLE, Scene

if TYPE_CHECKING:
    from nekoboard.wire.types import Rig

LIFT = glyphs.glyph(b"...#...", b"..###..", b".#.#.#.", b"...#...")
WAIT = glyphs.glyph(b".......", b".......", b".#.#.#.", b".......")
# As on a die, since four rows are too few for digits.
PIPS = (
    glyphs.glyph(b".......", b"...#...", b".......", b"......."),
    glyphs.glyph(b"....#..", b".......", b"..#....", b"......."),
    glyphs.glyph(b"....#..", b"...#...", b"..#....", b"......."),
    glyphs.glyph(b"..#.#..", b".......", b"..#.#..", b"......."),
    glyphs.glyph(b"..#.#..", b"...#...", b"..#.#..", b"......."),
)


class Signs:
    """Each method returns an ink for every LED."""

    def __init__(self, rig: "Rig") -> None:
        self._scene = Scene(rig)

    def hands_off(self) -> bytes:
        return self._picture(_colored(WAIT, colors.CYAN), (), colors.DARK)

    def lift(self) -> bytes:
        return self._picture(_colored(LIFT, colors.GREEN), DISTRICTS, colors.GREEN + colors.FAINT, WHOLE)

    def mark(self, district: str, number: int) -> bytes:
        return self._picture(_colored(PIPS[number - 1], colors.WHITE), [district], colors.CYAN)

    def lesson(self, districts: Sequence[str], ink: int, taught_inks: list[int]) -> bytes:
        """The counter fills row by row from the top, a light for each piece that has been taught."""
        counter = [colors.DARK] * COUNTER_LEDS
        for place, taught in enumerate(taught_inks[-COUNTER_LEDS:]):
            row, column = divmod(place, COUNTER_COLUMNS)
            counter[(column + 1) * COUNTER_ROWS - 1 - row] = taught
        return self._picture(counter, districts, ink)

    def _picture(self, counter: list[int], districts: Sequence[str], ink: int, ninths: int = LONG) -> bytes:
        self._scene.clear()
        self._scene.counter(counter)
        for district in districts:
            self._scene.bar(district, ink, ninths)
        return bytes(self._scene.beats[0])


def _colored(glyph: bytes, ink: int) -> list[int]:
    return [ink * lit for lit in glyph]
