"""Records the frames in which hands held the Denchuu on the board."""

from array import array

from micropython import const

from nekoboard.sense.frontend.kernels import store_columns

_PLATES = const(4)
# The landing and the latest frames matter most, so a long handling loses its middle.
_HEAD = const(200)  # frames: 2.5 s
_TAIL = const(120)  # frames: 1.5 s
_FRAMES = const(_HEAD + _TAIL)


class HandlingRecorder:
    def __init__(self, wired: bool, contact_mg: int) -> None:
        self._wired = wired
        self._contact_mg = contact_mg
        self._series = array("i", bytes(4 * _FRAMES * 3 * _PLATES))
        self.begin()

    def begin(self) -> None:
        self._at = 0
        self._wrapped = False
        self._strips_ff: array | None = None

    def add(self, change: array, strips_ff: "array | None") -> None:
        """The 80 Hz path: allocates nothing."""
        if change[0] + change[3] + change[6] + change[9] < self._contact_mg:
            self._at, self._wrapped = 0, False  # not down yet, or lifted to try another spot
        at = self._at = self._at + 1
        store_columns(change, self._series, at - 1, _FRAMES)
        if at == _FRAMES:
            self._at, self._wrapped = _HEAD, True
        if self._wired and strips_ff is not None:
            self._strips_ff = strips_ff  # no copy is needed: the array changes only with the next frame

    def strips_ff(self) -> list[int] | None:
        """Each plate's strip in the latest frame, if the cords are wired and the strips are read."""
        return list(self._strips_ff) if self._strips_ff else None

    def rows(self, plate: int) -> "list[array]":
        """Copies of one plate's force (mg) and two moments (g mm), oldest first."""
        series, at, starts = self._series, self._at, [(3 * plate + k) * _FRAMES for k in range(3)]
        if not self._wrapped:
            return [series[start : start + at] for start in starts]
        rows = [series[start : start + _FRAMES] for start in starts]
        return [row[:_HEAD] + row[at:] + row[_HEAD:at] for row in rows]
