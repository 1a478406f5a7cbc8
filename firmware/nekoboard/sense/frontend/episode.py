"""An episode runs from a disturbance until the load is stable again. Its summary has a fixed size."""

from array import array

from micropython import const

from nekoboard.sense.frontend import kernels
from nekoboard.sense.frontend.baseline import Baseline
from nekoboard.sense.frontend.kernels import (
    BIAS,
    JOLT,
    LOW_FRAMES,
    PEAK,
    PUSH,
    PUSHED,
    ROOM,
    SMOOTH,
    SUMMARY,
    TROUGH,
    summarise,
)
from nekoboard.sense.frontend.ringing import RoomRinging
from nekoboard.sense.frontend.trace import Trace, int_array
from nekoboard.sense.loads import change
from nekoboard.sense.params import SharedParams

NEVER = -(1 << 20)  # the frame of something that has not happened
_MAX_FRAMES = const(1 << 29)
_OWN_VIBRATION_FRAMES = const(240)  # for this long, vibration may be a landing's and not the room's


class Episode:
    """Frames count from 0 at its opening. Each `first_` is the start of the latest burst of its kind,
    so that an early bump hides no later fall.
    """

    def __init__(self, trace: Trace, baseline: Baseline, params: SharedParams) -> None:
        self._trace = trace
        self._baseline, self._level = baseline, baseline.level
        self._params = params
        self._impact_mg = round(1000 * params.impact_g)
        self.summary = int_array(PUSH + 1)
        self.open = False
        self.number = 0  # wraps at 16 bits
        self.ringing = RoomRinging(params)
        self._reset()

    def begin(self, failed_plates: int) -> None:
        for plate in range(4):
            self._begin_plate(
                plate * SUMMARY, 0 if failed_plates >> plate & 1 else self._baseline.noise[3 * plate]
            )
        self.reset_peaks()
        self._reset()
        self.open, self.number = True, (self.number + 1) & 0xFFFF

    def end(self) -> None:
        self.open = False

    def reset_peaks(self) -> None:
        for plate in range(4):
            self.summary[plate * SUMMARY + kernels.HARDEST] = 0
            self.summary[plate * SUMMARY + SMOOTH] = BIAS
            self.summary[plate * SUMMARY + PEAK] = self.summary[plate * SUMMARY + TROUGH] = BIAS

    def add(self, distance: int) -> None:
        trace, frame = self._trace, self.frame
        if frame < _MAX_FRAMES:
            frame = self.frame = frame + 1
        if distance > self.peak_distance:
            self.peak_distance, self.peak_at = distance, frame
        flags = summarise(trace.rows, trace.row, self._level, self.summary, trace.vibration)
        if frame > self._own_vibration_until:
            self.room_mg = trace.vibration[ROOM]
            if self.ringing.level_mg:
                self.room_mg = max(self.room_mg, self.ringing.level_mg)
        if flags & PUSHED:
            self.push_at = frame
        if flags & ~PUSHED:
            self._note(flags, frame)

    def set_loss_threshold(self, plate: int, loss_g: float | None) -> None:
        """A plate that is lighter by this much has lost standing load. With None it has none to lose."""
        self.summary[plate * SUMMARY + kernels.LOSS_LEVEL] = (
            0 if loss_g is None else BIAS - int(1000 * loss_g)
        )

    def change(self, means: array) -> list[float]:
        return change(means, self._baseline.level)

    def _begin_plate(self, at: int, noise_mg: int) -> None:
        self.summary[at + LOW_FRAMES] = self.summary[at + JOLT] = 0
        self.summary[at + kernels.VIBRATION_THRESHOLD] = self._params.vibration_sigmas * noise_mg

    def _reset(self) -> None:
        self.frame = -1
        self.peak_distance = self.peak_at = 0  # of the smoothed load from the baseline
        self.summary[PUSH] = self.push_at = 0
        self._own_vibration_until = NEVER
        self.room_mg = 0  # the room's vibration, from before any landing
        self.first_jolt_at = self.jolt_at = NEVER  # a plate rang
        self.first_impact_at = self.impact_at = NEVER  # a run of jolts with a hard one in it
        self.earliest_impact_at = NEVER  # of the whole episode
        self.first_vibration_at = self.vibration_at = NEVER  # every plate vibrated, so the table did
        self.first_loss_at = self.loss_at = NEVER  # a plate stayed below its loss threshold
        self.first_loss_plate = 0
        self._run_from = self._first_hard_at = self._hard_at = NEVER
        self._vibrating_from = self._vibrating_at = NEVER
        self._jolts = self._vibrating_frames = 0

    def _note(self, flags: int, frame: int) -> None:
        if flags & kernels.JOLTED:
            self._note_jolt(frame)
        if flags & kernels.VIBRATING:
            self._note_vibration(frame)
        if flags & kernels.LOAD_LOST:
            self._note_loss(frame)
        self._own_vibration_until = max(self.first_vibration_at, self.first_impact_at) + _OWN_VIBRATION_FRAMES

    def _note_loss(self, frame: int) -> None:
        if frame - self.loss_at > self._params.burst_frames:
            summary, longest = self.summary, 0
            for plate in range(1, 4):
                if summary[plate * SUMMARY + LOW_FRAMES] > summary[longest * SUMMARY + LOW_FRAMES]:
                    longest = plate
            self.first_loss_at, self.first_loss_plate = frame, longest
        self.loss_at = frame

    def _note_vibration(self, frame: int) -> None:
        if frame - self._vibrating_at > self._params.burst_frames:
            self._vibrating_from, self._vibrating_frames = frame, 0
        self._vibrating_at = frame
        self._vibrating_frames = min(self._vibrating_frames + 1, self._params.vibration_frames)
        if self._vibrating_frames == self._params.vibration_frames:
            self.first_vibration_at, self.vibration_at = self._vibrating_from, frame

    def _note_jolt(self, frame: int) -> None:
        params, jolt_mg = self._params, self.ringing.beyond(self._hardest_jolt_mg())
        if jolt_mg <= 0:
            return
        if frame - self.jolt_at > params.burst_frames:
            self.first_jolt_at = frame
        if frame - self.jolt_at > params.ringing_frames:
            self._run_from, self._jolts = frame, 0
        self.jolt_at = frame
        self._jolts = min(self._jolts + 1, params.impact_jolts)
        if jolt_mg > self._impact_mg:
            if frame - self._hard_at > params.burst_frames:
                self._first_hard_at = frame
            self._hard_at = frame
        if self._jolts == params.impact_jolts and self._hard_at >= self._run_from:
            self.first_impact_at, self.impact_at = self._first_hard_at, frame
            if self.earliest_impact_at == NEVER:
                self.earliest_impact_at = self._first_hard_at

    def _hardest_jolt_mg(self) -> int:
        of = self.summary
        return max(of[JOLT], of[SUMMARY + JOLT], of[2 * SUMMARY + JOLT], of[3 * SUMMARY + JOLT])
