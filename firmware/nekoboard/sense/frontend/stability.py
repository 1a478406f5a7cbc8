"""Has the hand let go? Measures for how long every plate's force has varied no more than its noise.

A plate that varies more is still stable if it is only vibrating: nothing moves below 4 Hz, and the rest
is either faster than a hand's tremor, as a rattling pole or mains hum is, or is on the other plates too.
The moments are not tested, as a free tower wobbles for seconds.
"""

from array import array

from micropython import const

from nekoboard.sense.frontend import kernels
from nekoboard.sense.frontend.baseline import Baseline
from nekoboard.sense.frontend.episode import Episode
from nekoboard.sense.frontend.trace import Trace, int_array
from nekoboard.sense.params import SharedParams

_MIN_FRAMES = const(12)
_REVIEW_FRAMES = const(2)
_WANDER_FRAMES = const(128)
_TREND_FRAMES = const(64)  # a window this long is also tested for a step
_NO_VIBRATION = [0.0] * 4


class StabilityDetector:
    def __init__(
        self, trace: Trace, baseline: Baseline, episode: Episode, swinging_mg: int, params: SharedParams
    ) -> None:
        self._trace = trace
        self._baseline = baseline
        self._episode = episode
        self._swinging_mg = swinging_mg
        self._max_frames = max(params.max_stable_frames, params.weighing_frames)
        self._params = params
        self.level = int_array(kernels.WIDTH)  # the mean over `frames`: of the forces alone, until `weigh`
        self.variances = int_array(12)  # of the forces, in the window that was last tested
        self._allowances = int_array(4)
        self._brief_128ths = round(128 * params.brief_variance_ratio)
        self._stable_128ths = round(128 * params.stable_variance_ratio)
        self.vibration_mg = _NO_VIBRATION  # the sigma that each plate had beyond its noise there
        self._row = self._unweighed_frames = 0
        self.begin()

    def begin(self) -> None:
        self.frames = 0  # in the stable window: 0, or from _MIN_FRAMES to `max_stable_frames`
        self.timed_out = False  # it passes only because the test has been relaxed
        self.since = 0  # the frame of the episode at which the load became stable
        self._reviewed_at = max(self._episode.frame, _MIN_FRAMES - _REVIEW_FRAMES)

    def due(self, reviews: int = 1) -> bool:
        """Whether the time for so many reviews has passed."""
        return self._episode.frame - self._reviewed_at >= reviews * _REVIEW_FRAMES

    def review(self) -> None:
        now = self._episode.frame
        if (
            now % (_WANDER_FRAMES // 2) < _REVIEW_FRAMES
            and now - max(self._episode.jolt_at, 0) > _WANDER_FRAMES
        ):
            self._baseline.learn_wander()
        if not self.frames:  # a review that slow work has delayed covers the frames that it missed
            self.since = self._reviewed_at + _REVIEW_FRAMES - _MIN_FRAMES
        self._reviewed_at, frames = now, min(now - self.since, self._max_frames)
        if not self._is_stable(frames):
            # The window's start may hold the end of the release, so try shorter ones.
            for shorter in (frames - 4, frames // 2, 0):
                frames = shorter if shorter >= _MIN_FRAMES else 0
                if not frames or self._is_stable(frames):
                    break
            self.since = now - frames
        self.frames = frames

    def weigh(self) -> array:
        """Complete `level` with the moments and the strips, which few reviews need."""
        if self._unweighed_frames:
            kernels.average(self._trace.rows, self._row, self._unweighed_frames, self.level, False)
            if self.vibration_mg is not _NO_VIBRATION:
                kernels.tapered_average(self._trace.rows, self._row, self._unweighed_frames, self.level)
            self._unweighed_frames = 0
        return self.level

    def gained_mg(self) -> int:
        """By all four plates together, from the baseline to `level`."""
        now, was = self.level, self._baseline.level
        return now[0] - was[0] + now[3] - was[3] + now[6] - was[6] + now[9] - was[9]

    def level_without_moving_plate(self, frames: int) -> array | None:
        """If just one plate is unstable: the others' mean, with that one at its baseline."""
        unstable = self._unstable_plates(frames, self._stable_128ths)
        if unstable not in (1, 2, 4, 8):
            return None
        level = self.weigh()[:]
        for column in range(12):
            if unstable >> column // 3 & 1:
                level[column] = self._baseline.level[column]
        return level

    def _is_stable(self, frames: int) -> bool:
        ratio_128ths = self._brief_128ths if frames < 2 * _MIN_FRAMES else self._stable_128ths
        self.timed_out = self._unstable_plates(frames, ratio_128ths) != 0
        if self._episode.frame <= self._params.stable_timeout_frames:
            return not self.timed_out and (frames < _TREND_FRAMES or self._is_flat(frames // 2))
        return not (self.timed_out and self._unstable_plates(frames, self._relaxed(ratio_128ths)))

    def _relaxed(self, ratio_128ths: int) -> int:
        return int(ratio_128ths * min(self._episode.frame / self._params.stable_timeout_frames, 8) ** 4)

    def _unstable_plates(self, frames: int, ratio_128ths: int) -> int:
        """The mask of the plates whose force has more than that many times its noise's variance."""
        self._row, self._unweighed_frames, self.vibration_mg = self._trace.row, frames, _NO_VIBRATION
        self._measure(frames, self._trace.rows, self._baseline)
        suspects = kernels.noisy_plates(self.variances, self._baseline.noise, self._allowances, ratio_128ths)
        return self._moving_plates(frames, suspects) if suspects else 0

    def _measure(self, frames: int, rows: array, baseline: Baseline) -> None:
        kernels.average(rows, self._row, frames, self.level, True)
        kernels.variance(rows, self._row, frames, self.level, self.variances, True)
        kernels.allow_for_motion(baseline.sway_level, baseline.wander_mg, self._swing_mg(), self._allowances)

    def _moving_plates(self, frames: int, suspects: int) -> int:
        """The mask of those plates that are not merely vibrating."""
        rows, row, params, noise, mask = self._trace.rows, self._row, self._params, self._baseline.noise, 0
        excesses = [max(self.variances[column] - noise[column] ** 2, 0) for column in (0, 3, 6, 9)]
        room = sorted(excesses)[1]  # hands are on two plates at most
        self.vibration_mg = [0.0] * 4
        for plate in range(4):
            if not suspects >> plate & 1:
                continue
            column, excess = 3 * plate, excesses[plate]
            allowed = noise[column] ** 2 * params.slow_noise_share + params.vibration_leak**2 * excess
            allowed += self._allowances[plate] + params.slow_room_share * min(room, excess)
            if kernels.slow_variance(rows, row, frames, column, self.level[column]) > allowed or (
                excess > params.room_variance_ratio * room
                and (kernels.roughness(rows, row, frames - 1, column, 1) / 16) ** 2
                < params.rattle_ratio * excess
            ):
                mask |= 1 << plate
            self.vibration_mg[plate] = excess**0.5
        return mask

    def _is_flat(self, half: int) -> bool:
        """A small step hardly raises a long window's variance, but shows between its halves."""
        late, swing_mg, params = self._trace.means(0, half, True), self._swing_mg(), self._params
        for plate in range(4):
            noise_mg = self._baseline.noise[3 * plate] + params.vibration_leak * self.vibration_mg[plate]
            allowed = params.stable_trend_sigmas * (noise_mg + 2 * self._baseline.wander_mg[plate]) + swing_mg
            if 2 * abs(late[3 * plate] - self.level[3 * plate]) > allowed:
                return False
        return True

    def _swing_mg(self) -> int:
        gained_mg = self.gained_mg()
        return self._params.swing_percent * gained_mg // 100 if 0 < gained_mg < self._swinging_mg else 0
