"""The front end that every game shares: frames in, episodes and each plate's net load out."""

from array import array

from micropython import const

from nekoboard.frame import Frame
from nekoboard.sense.frontend.baseline import NOISE_FRAMES, TRIGGER_DISTANCE, Baseline
from nekoboard.sense.frontend.episode import Episode
from nekoboard.sense.frontend.geometry import PlateGeometry
from nekoboard.sense.frontend.health import STALLED, SensorHealth
from nekoboard.sense.frontend.kernels import BIAS, subtract, track_vibration
from nekoboard.sense.frontend.ringing import BLOCK_FRAMES
from nekoboard.sense.frontend.stability import StabilityDetector
from nekoboard.sense.frontend.trace import Trace, int_array
from nekoboard.sense.loads import ALL_PLATES
from nekoboard.sense.params import SharedParams
from nekoboard.ticks import TICKS_MASK, elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Listener(Protocol):
        """Follows every frame of an episode on the 80 Hz path, so it may not allocate."""

        def begin(self) -> None: ...

        def watch(self, change: array, strips_ff: array | None) -> None:
            """The twelve loads and the four strips, in the trace's units, less their baseline."""


_GAP_MS = const(44)  # between frames: three or more are missing
_LEAD_FRAMES = const(3)  # a listener gets each frame this late, and so gets those before the trigger too
_START_UP_FRAMES = const(240)  # the longest wait at power-on for a hand, or a bad reading, to pass
_REJOINING_FRAMES = const(32)  # a plate rejoins at one noisy reading, which may open an episode this late


class Scales:
    """An episode opens by itself. The classifier calls `close` once the load is stable."""

    def __init__(
        self,
        rig: dict,
        listener: "Listener | None" = None,
        swinging_mg: int = 0,
        params: SharedParams | None = None,
    ) -> None:
        """A gain of less than `swinging_mg` may be a hanging piece, which is never quite still."""
        params = self.params = params or SharedParams()
        self.trace = Trace(rig)
        self.geometry = PlateGeometry(rig)
        self.health = SensorHealth(self.trace)
        self.baseline = Baseline(self.trace, params)
        self.episode = Episode(self.trace, self.baseline, params)
        self.stability = StabilityDetector(self.trace, self.baseline, self.episode, swinging_mg, params)
        self.ready = False  # levels and noise have been measured
        self.net_mg = int_array(4)  # on each plate: the sum of its episodes' changes, without its drift
        self.calm, self.borne_mg = self.stability, self.net_mg  # their released names
        self.unwatched_change = False  # `net_mg` changed while a plate had failed
        # The time since power-on in frames, missing ones included. It wraps as the ticks do.
        self.frames = self.opened_at = self._t_ms = self._gap_at = self._gap_frames = 0
        self._vibrated_at: list[int | None] = [None, None]  # the last two episodes in which the table did
        self._zero_shift_mg = round(1000 * params.zero_shift_g)
        self._listener = listener
        self._loads = int_array(12)
        self._strips = int_array(4)
        self._failed = self._never_read = self.health.failed_plates
        self._well = False  # it is ready, and so is `health.well`
        self._health_changed_at = 0  # in `frames`
        self._warming_frames = self._measured_plates = 0

    def feed(self, frame: Frame) -> None:
        trace, episode = self.trace, self.episode
        self.frames = self.frames + 1 if self.frames < TICKS_MASK else 0
        if (frame.t_ms - self._t_ms) & TICKS_MASK > _GAP_MS and self.ready:
            self._count_gap(frame.t_ms)
        self._t_ms = frame.t_ms
        trace.add(frame)
        if (
            not (self._well and trace.worst_cell < STALLED and trace.worst_strip < STALLED)
            and not self._check_sensors()
        ):
            return
        row = trace.row
        track_vibration(trace.rows, row, trace.vibration)
        if not row % BLOCK_FRAMES:
            self._end_block()
        distance = self.baseline.distance(row, not episode.open)
        if not episode.open:
            if distance < TRIGGER_DISTANCE and self.baseline.follow(row, self._failed):
                return
            self._open()
        episode.add(distance)
        if self._listener:
            self._notify(self._listener, trace)

    def close(self) -> None:
        """End the episode. The stable window that was last reviewed becomes the baseline."""
        self._move_baseline(self.stability.weigh(), self.stability.frames)
        self.episode.end()
        if self.episode.vibration_at >= 0:
            self._vibrated_at = [self._vibrated_at[1], self.frames]

    def just_opened(self) -> bool:
        """Whether this frame opened an episode, which leaves its step no time for other work."""
        return not self.episode.frame and self.episode.open

    def restless(self) -> bool:
        """Whether the room shakes the table so often that a vibration is no sign of a landing."""
        noise = self.baseline.noise
        noise_mg = min(noise[0], noise[3], noise[6], noise[9])
        return self.episode.room_mg > 2 * self.params.vibration_sigmas * noise_mg or self.has_vibrated_twice()

    def has_vibrated_twice(self) -> bool:
        earlier_at = self._vibrated_at[0]
        return (
            earlier_at is not None and (self.frames - earlier_at) & TICKS_MASK < self.params.restless_frames
        )

    def split(self, level: array) -> None:
        """Take an earlier pause as the baseline. The episode goes on from that level."""
        self._move_baseline(level, 0)
        self.episode.reset_peaks()

    def interrupted(self) -> bool:
        """Whether a plate failed or recovered during the latest episode."""
        return self.frames_before_episode(self._health_changed_at) < _REJOINING_FRAMES

    def gap_frames(self) -> int:
        """The length of the last gap in the frames, if it came in the latest episode or opened it."""
        return self._gap_frames if self.frames_before_episode(self._gap_at) < _REJOINING_FRAMES else 0

    def frames_before_episode(self, then: int) -> int:
        return ((self.frames - then) & TICKS_MASK) - ((self.frames - self.opened_at) & TICKS_MASK)

    def noise_g(self) -> list[float]:
        """The sigma of each plate's force in one frame."""
        return [self.baseline.noise[column] / 1000 for column in (0, 3, 6, 9)]

    def zero_mg(self, plate: int) -> int:
        """What the plate would read now with nothing on it."""
        return self.baseline.level[3 * plate] - BIAS - self.net_mg[plate]

    def set_net(self, plate: int, mg: int) -> None:
        """Move the plate's zero, so that its net load is this."""
        self.net_mg[plate] = mg

    def take_unwatched_change(self) -> bool:
        changed, self.unwatched_change = self.unwatched_change, False
        return changed

    def _count_gap(self, t_ms: int) -> None:
        missing = self._gap_frames = 2 * min(elapsed_ms(t_ms, self._t_ms), 60_000) // 25 - 1
        # So ordered to stay in 31 bits.
        self.frames = self._gap_at = (self.frames - TICKS_MASK + missing - 1) & TICKS_MASK

    def _check_sensors(self) -> bool:
        """Returns whether the frame can be weighed."""
        health, was_ready = self.health, self.ready
        health.check()
        if health.failed_plates | self._failed:
            self._mask_failed_plates()
        if not was_ready:
            self._warm_up()
        self._well = was_ready and health.well
        return was_ready

    def _end_block(self) -> None:
        least_mg = self.params.vibration_sigmas * self.baseline.noise[0]
        self.episode.ringing.end_block(self.trace.room_vibration_mg() > least_mg)

    def _open(self) -> None:
        self.episode.begin(self._failed)
        self.opened_at = self.frames
        self.stability.begin()
        if self._listener:
            self._listener.begin()

    def _notify(self, listener: "Listener", trace: Trace) -> None:
        subtract(trace.rows, trace.row - _LEAD_FRAMES, self.baseline.level, self._loads, self._strips)
        listener.watch(self._loads, None if self.health.failed_strips else self._strips)

    def _move_baseline(self, level: array, frames: int) -> None:
        for plate in range(4):
            self.net_mg[plate] += level[3 * plate] - self.baseline.level[3 * plate]
        self.baseline.move_to(level, frames, max(self.stability.vibration_mg))

    def _mask_failed_plates(self) -> None:
        """A plate with a failed cell is held at its baseline, and rejoins without a step."""
        failed = self.health.failed_plates
        for plate in range(4):
            if failed >> plate & 1:
                self.trace.overwrite(plate, self.baseline.level)
            elif self._failed >> plate & 1:
                jump_mg = self.baseline.rejoin(plate)
                if abs(jump_mg) > self._zero_shift_mg and not self._never_read >> plate & 1:
                    self.net_mg[plate] += jump_mg
                    self.unwatched_change = True
                self._never_read &= ~(1 << plate)
                self._warming_frames = self._measured_plates = 0
                self.stability.begin()
        if failed != self._failed:
            self._failed, self._health_changed_at = failed, self.frames

    def _warm_up(self) -> None:
        """Measure one plate a frame, once every working plate has given NOISE_FRAMES of readings."""
        failed, plate = self.health.failed_plates, self._measured_plates
        if failed == ALL_PLATES or (failed and not self.health.started()):
            return
        self._warming_frames += 1
        if self._warming_frames < NOISE_FRAMES:
            return
        if failed >> plate & 1 or self.baseline.measure(plate) or self._warming_frames > _START_UP_FRAMES:
            self._measured_plates += 1
            self.ready = self._measured_plates == 4
            if self.ready and failed:
                self.baseline.borrow_noise(failed)
