"""Which sensors have failed, and which plates cannot be weighed for it."""

from array import array

from nekoboard.layout import CELLS, FRAMES_PER_S, STRIPS
from nekoboard.sense.frontend.kernels import BAD_COUNT, RECORD, SOURCE, SYMPTOM
from nekoboard.sense.frontend.trace import Trace
from nekoboard.sense.loads import ALL_PLATES

FAILED = 40  # frames without a good reading: half a second
STALLED = 6  # a converter that runs slow misses one frame in thirty, never several
START_UP_FRAMES = 2 * FRAMES_PER_S  # the converters take a second to give their first readings
# A loose wire would fill the journal. After this many recoveries in a row, further ones are not reported
# until nothing has failed for _QUIET_FRAMES. The plate itself is weighed again at once.
_PROMPT_RECOVERIES = CELLS + STRIPS
_QUIET_FRAMES = 300 * FRAMES_PER_S
_SYMPTOMS = ("silent", "frozen", "saturated", "stuck")  # in the kernels' order


class SensorHealth:
    """Masks go by the rig's order: bit 3·plate + corner for a cell, bit plate for a strip."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._start_up_left = START_UP_FRAMES
        self.failed_cells = (1 << CELLS) - 1
        self.failed_strips = 0
        self.failed_plates = ALL_PLATES  # the plates that have a failed cell
        self.cell_stalled = True  # a cell has stopped, but not yet for long enough to count as failed
        self.well = False  # nothing is wrong, or left to report, so `poll` may be skipped
        self._reported_cells = self._reported_strips = 0
        self._unfitted = sum(1 << p for p in range(STRIPS) if trace.strips[p * RECORD + SOURCE] == STRIPS)
        self._next_plate = 0
        self._recoveries = self._quiet_frames_left = self._failed_before = 0

    def started(self) -> bool:
        return not self._start_up_left

    def check(self) -> None:
        """Call every frame, unless all is `well` and under STALLED. It examines one plate a frame."""
        trace, self.well = self._trace, False
        if self._start_up_left:
            self._start_up_left -= 1
        if trace.worst_cell < STALLED and not self.failed_cells:
            self.cell_stalled = False
            if trace.worst_strip < FAILED and not self.failed_strips:
                unreported = self._reported_cells | self._reported_strips | self._recoveries
                self.well = not (self._start_up_left or unreported)
                return
        plate = self._next_plate = (self._next_plate + 1) & 3
        if plate == 0 and self.failed_cells:
            self.cell_stalled = False
        for cell in range(3 * plate, 3 * plate + 3):
            self.failed_cells = _updated(self.failed_cells, trace.cells, cell)
        self.failed_strips = _updated(self.failed_strips, trace.strips, plate)
        if self.failed_cells >> 3 * plate & 7:
            self.failed_plates |= 1 << plate
        else:
            self.failed_plates &= ~(1 << plate)
            self.cell_stalled = self.cell_stalled or self._is_stalled(plate)

    def poll(self) -> dict | None:
        """A failure or a recovery that has not been reported yet."""
        if self._start_up_left or not (
            self.failed_cells
            | self.failed_strips
            | self._reported_cells
            | self._reported_strips
            | self._recoveries
        ):
            return None
        if self._recoveries:
            self._wait_for_quiet()
        reportable = -1 if self._recoveries < _PROMPT_RECOVERIES else 0
        unreported = (self.failed_cells ^ self._reported_cells) & (self.failed_cells | reportable)
        if unreported:
            self._reported_cells ^= unreported & -unreported
            return self._report("cell", self._trace.cells, unreported, self.failed_cells)
        unreported = ((self.failed_strips & ~self._unfitted) ^ self._reported_strips) & (
            self.failed_strips | reportable
        )
        if unreported:
            self._reported_strips ^= unreported & -unreported
            return self._report("strip", self._trace.strips, unreported, self.failed_strips)
        return None

    def report_again(self) -> None:
        """Call at a game's start, as its journal lacks the failures that persist."""
        self._reported_cells = self._reported_strips = 0

    def _wait_for_quiet(self) -> None:
        failed = self.failed_strips << CELLS | self.failed_cells
        self._quiet_frames_left -= 1
        if failed != self._failed_before:
            self._failed_before, self._quiet_frames_left = failed, _QUIET_FRAMES
        elif self._quiet_frames_left <= 0:
            self._recoveries = 0

    def _report(self, part: str, records: array, unreported: int, failed: int) -> dict:
        place = 0
        while not unreported >> place & 1:
            place += 1
        number = records[place * RECORD + SOURCE]
        if failed >> place & 1:
            fault = _SYMPTOMS[records[place * RECORD + SYMPTOM]]
            return {"type": "sensor_fault", "part": part, "number": number, "fault": fault}
        self._recoveries += 1
        self._quiet_frames_left = _QUIET_FRAMES
        return {"type": "sensor_well", "part": part, "number": number}

    def _is_stalled(self, plate: int) -> bool:
        cells, at = self._trace.cells, 3 * plate * RECORD + BAD_COUNT
        return cells[at] >= STALLED or cells[at + RECORD] >= STALLED or cells[at + 2 * RECORD] >= STALLED


def _updated(failed: int, records: array, place: int) -> int:
    bad_count = records[place * RECORD + BAD_COUNT]
    if bad_count >= FAILED:
        return failed | 1 << place
    return failed & ~(1 << place) if bad_count <= 1 else failed
