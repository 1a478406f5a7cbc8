"""A hand on a wired cord, seen by the strips at any time, even while a Denchuu is being placed.

The finger earths every foot that is joined to the cord, so their strips step up together and, when
it leaves, down again by as much. A foil foot that lands steps up too, but brings its weight.
"""

from micropython import const

from nekoboard.sense.detection import Detection
from nekoboard.sense.frontend.kernels import ROWS, strip_step
from nekoboard.sense.loads import PLATES
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.scales import Scales
from nekoboard.ticks import TICKS_MASK

_SETTLING_FRAMES = const(8)  # from an edge until the strips, and a landing pole's weight, have settled
_MAX_TOUCH_FRAMES = const(400)
_NEVER = const(-1)


class WiredTouchDetector:
    def __init__(self, scales: Scales, params: Params) -> None:
        self._scales, self._params, self._edge_ff = scales, params, params.wired_edge_ff
        self._trace = scales.trace
        self._edge_row = -1  # negative with no edge waiting to be read
        self._edge_at = 0  # in `Scales.frames`, as the next two
        self._rose_at = self._rose_evenly_at = _NEVER
        self._rise_ff = [0] * 4
        self._rose_with_a_pole = False

    def feed(self) -> None:
        if self._edge_row < 0 and strip_step(self._trace.rows, self._trace.row) > self._edge_ff:
            self._edge_row, self._edge_at = self._trace.row, self._scales.frames

    def due(self) -> bool:
        return self._edge_row >= 0 and self._trace.since(self._edge_row) >= _SETTLING_FRAMES

    def read_edge(self) -> Detection | str:
        trace, params, ago, self._edge_row = self._trace, self._params, self._trace.since(self._edge_row), -1
        if self._frames_since(self._edge_at) > ROWS // 2 or self._scales.health.failed_strips:
            return "the edge is too old, or a strip has failed"
        before, after = list(trace.means(ago + 4, 3)), trace.means(ago - _SETTLING_FRAMES, 3)
        step_ff = [after[12 + plate] - before[12 + plate] for plate in PLATES]
        sign = 1 if sum(step_ff) > 0 else -1
        step_ff = [sign * ff for ff in step_ff]
        most_ff = max(step_ff)
        if most_ff < params.wired_step_ff:
            return "no strip stepped by `wired_step_ff`"
        if most_ff - min(step_ff) < params.wired_even_ff and most_ff < params.wired_even_max_ff:
            return self._read_even_edge(sign)
        poles = [p for p in PLATES if sign * (after[3 * p] - before[3 * p]) > 1000 * params.wired_pole_g]
        on_a_pole = any(2 * step_ff[plate] > most_ff for plate in poles)
        if sign > 0:
            if on_a_pole:
                return "the rise came with `wired_pole_g` on its plate: a foil foot landed"
            self._rise_ff, self._rose_at, self._rose_with_a_pole = step_ff, self._scales.frames, bool(poles)
            return "a rise, which is a touch once a fall mirrors it"
        if poles and self._rose_with_a_pole:
            return "both the rise and the fall came with `wired_pole_g`, so the hand was on a pole"
        unlike_ff = max([abs(step_ff[plate] - self._rise_ff[plate]) for plate in PLATES])
        if (
            self._frames_since(self._rose_at) >= _MAX_TOUCH_FRAMES
            or unlike_ff > params.wired_mirror_share * most_ff
        ):
            return "the fall mirrors no rise within `wired_mirror_share`"
        self._rose_at = _NEVER
        return Detection(
            [{"type": "cable_touch", "sure": False} if on_a_pole else {"type": "cable_touch"}], 0
        )

    def _frames_since(self, then: int) -> int:
        return _MAX_TOUCH_FRAMES if then == _NEVER else (self._scales.frames - then) & TICKS_MASK

    def _read_even_edge(self, sign: int) -> Detection | str:
        """A hand on the laptop, or on cords that join one foot on each plate. Only the second has weight."""
        since = self._frames_since(self._rose_evenly_at)
        self._rose_evenly_at = self._scales.frames if sign > 0 else _NEVER
        episode, params = self._scales.episode, self._params
        weighed = episode.open and episode.frame < since + 2 * _SETTLING_FRAMES
        every_plate_loaded = min(self._scales.net_mg) > 1000 * params.wired_pole_g
        if sign < 0 and since < params.grip_frames and weighed and every_plate_loaded:
            return Detection([{"type": "cable_touch", "sure": False}], 0)
        return "all four strips stepped within `wired_even_ff` of each other: a hand on the laptop"
