"""A ring buffer of the last 3.2 s of every plate and strip, cleaned and in physical units."""

from array import array

from nekoboard.frame import Frame
from nekoboard.layout import CELLS, STRIPS
from nekoboard.sense.frontend import kernels
from nekoboard.sense.frontend.kernels import (
    BIAS,
    RECORD,
    ROWS,
    WIDTH,
    despike,
    read_cells,
    read_strips,
    weigh,
)


def int_array(count: int, value: int = 0) -> array:
    return array("i", [value] * count if value else bytes(4 * count))


class Trace:
    """See `kernels` for the layout. Loads and strips both come out two frames late."""

    def __init__(self, rig: dict) -> None:
        self.rows = int_array(ROWS * WIDTH)
        self.row = 0  # the newest
        self.cells = int_array(CELLS * RECORD)
        self.strips = int_array(STRIPS * RECORD)
        self.worst_cell = self.worst_strip = 0  # the highest BAD_COUNT of each kind
        self.vibration = int_array(kernels.ROOM + 1)
        self._means = int_array(WIDTH)
        for plate, described in enumerate(rig["plates"]):
            strip = described.get("strip")
            self.strips[plate * RECORD + kernels.SOURCE] = STRIPS if strip is None else strip
            for corner, cell in enumerate(described["cells"]):
                self._describe((3 * plate + corner) * RECORD, cell)

    def add(self, frame: Frame) -> None:
        cells, rows = self.cells, self.rows
        row = self.row = (self.row + 1) % ROWS
        self.worst_cell = read_cells(frame.loads, frame.fresh_loads, cells)
        despike(cells)
        weigh(cells, rows, row)
        self.worst_strip = read_strips(frame.strips, frame.fresh_strips, self.strips, rows, row)

    def room_vibration_mg(self) -> int:
        """The recent peak of what shook every plate. Noise alone gives about twice its sigma."""
        return self.vibration[kernels.ROOM]

    def means(self, ago: int, frames: int, only_forces: bool = False) -> array:
        """Each column's mean over the frames that ended `ago` frames back. Good until the next call."""
        kernels.average(self.rows, self.row - ago, frames, self._means, only_forces)
        return self._means

    def since(self, row: int) -> int:
        """The frames since this row was the newest, which must be fewer than ROWS."""
        return (self.row - row) & (ROWS - 1)

    def overwrite(self, plate: int, level: array) -> None:
        """Make the newest row show a plate at this level."""
        for column in range(3 * plate, 3 * plate + 3):
            self.rows[self.row * WIDTH + column] = level[column]

    def _describe(self, at: int, cell: dict) -> None:
        cells = self.cells
        cells[at + kernels.SOURCE] = cell["channel"]
        cells[at + kernels.GAIN] = round(4_096_000 / abs(cell["counts_per_g"]))
        cells[at + kernels.REVERSED] = int(cell["counts_per_g"] < 0)
        cells[at + kernels.X] = BIAS + round(cell["x_mm"] * 16.384)
        cells[at + kernels.Y] = BIAS + round(cell["y_mm"] * 16.384)
        for reading in kernels.READINGS:
            cells[at + reading] = BIAS
        cells[at + kernels.BAD_COUNT] = kernels.MAX_BAD_COUNT  # until its first good reading
