"""What the plates read between episodes, and how much they vary."""

from array import array
from math import exp

from micropython import const

from nekoboard.sense.frontend import kernels
from nekoboard.sense.frontend.kernels import WIDTH, distance_from_baseline, follow_drift
from nekoboard.sense.frontend.trace import Trace, int_array
from nekoboard.sense.params import SharedParams

TRIGGER_DISTANCE = const(16)  # see `kernels.distance_from_baseline`
NOISE_FRAMES = const(64)
_MAX_IDLE_FRAMES = const(1000)
_MIN_NOISE_16THS = (160, 32, 32)  # mg, g·mm, g·mm: below this, rounding would count as noise
_UNMEASURED_16THS = const(8000)  # worse than any sound cell, so that the first measurement replaces it
_MAX_NOISE_16THS = const(32000)
_MAX_WANDER_MG = const(2000)
_DRAUGHT_RATIO = const(16)  # the most by which its variance differs between the two stillest plates


class Baseline:
    def __init__(self, trace: Trace, params: SharedParams) -> None:
        self._trace, self._rows = trace, trace.rows
        self._lag_frames = params.baseline_lag_frames
        self._trigger_16ths = round(16 * params.trigger_sigmas)
        self._creep_16ths = round(16 * params.creep_sigmas)
        self.level = int_array(WIDTH, kernels.BIAS)
        self.noise = int_array(12)  # one frame's sigma, by column
        self._noise_16ths = int_array(12)
        self.sway_level = int_array(12)  # 64 times each column's recent mean distance from `level`
        self.wander_mg = int_array(4)  # the sigma of each plate's slow changes, beyond its noise: a draught's
        self._wander_variances = int_array(4)
        self._margin = int_array(12, 1)
        self._carry = int_array(WIDTH)
        self.idle_frames = 0  # since the last episode, up to _MAX_IDLE_FRAMES
        self._leak, self._leaked_mg = params.vibration_leak, 0.0
        self._column = 0
        for column in range(12):
            self._set_noise(column, _UNMEASURED_16THS)

    def distance(self, row: int, idle: bool) -> int:
        return distance_from_baseline(self._rows, row, self.level, self._margin, self.sway_level, idle)

    def follow(self, row: int, failed_plates: int) -> bool:
        """Take in an idle frame, unless a change too gentle for `distance` is about to pass for drift.

        The level's time constant grows to 1.6 s, which smooths a swinging cat.
        """
        frames = self.idle_frames
        if frames >= self._lag_frames:
            if not row & 7 and self._has_crept():
                return False
            follow_drift(self._rows, row - self._lag_frames, self.level, self._carry, 7 if frames > 96 else 6)
            if row & 2 and frames >= NOISE_FRAMES:
                self._refine(row, failed_plates)
        if frames < _MAX_IDLE_FRAMES:
            self.idle_frames = frames + 1
        return True

    def rejoin(self, plate: int) -> int:
        """Shift a recovered plate's past to meet its newest row. Returns the jump in mg."""
        trace, level = self._trace, self.level
        jump_mg = trace.rows[trace.row * WIDTH + 3 * plate] - level[3 * plate]
        for column in range(3 * plate, 3 * plate + 3):
            now = trace.rows[trace.row * WIDTH + column]
            kernels.shift(trace.rows, column, now - level[column])
            level[column] = trace.rows[trace.row * WIDTH + column] = now
        self.idle_frames = 0
        return jump_mg

    def error_g(self) -> float:
        """What a vibration left in the level when it was taken. Following the drift removes it."""
        return self._leaked_mg / 1000 * exp(min(self._lag_frames - self.idle_frames, 0) / 64)

    def move_to(self, level: array, frames: int, vibration_mg: float) -> None:
        """Take a new level. If it is the mean of the last `frames`, their excess variance is the sway."""
        self.level[:], self._leaked_mg = level, self._leak * vibration_mg
        if not frames:
            return
        rows, row, self.idle_frames, squares = self._rows, self._trace.row, 0, int_array(12)
        frames = min(frames, NOISE_FRAMES)
        kernels.variance(rows, row, frames, level, squares, False)
        for column in range(12):
            noise, variance = self.noise[column], squares[column]
            if vibration_mg and variance > noise * noise:  # most of it is too fast to trigger an episode
                variance = min(variance, 4 * kernels.slow_variance(rows, row, frames, column, level[column]))
            self.sway_level[column] = int(64 * (max(variance - noise * noise * 3 // 4, 0) ** 0.5))

    def learn_wander(self) -> None:
        """During an episode, from the second stillest plate: a strong draught leaves few idle frames."""
        trace, variances = self._trace, []
        means = trace.means(0, 2 * NOISE_FRAMES, True)
        for column in (0, 3, 6, 9):
            slow = kernels.slow_variance(trace.rows, trace.row, 2 * NOISE_FRAMES, column, means[column])
            if slow:  # a failed plate is held still
                variances.append(max(slow - self.noise[column] ** 2 // 2, 0))
        variances.sort()
        if len(variances) < 2:
            return
        is_handled = variances[-1] > _MAX_WANDER_MG * _MAX_WANDER_MG
        if is_handled and variances[1] > _DRAUGHT_RATIO * (variances[0] + self.noise[0] ** 2 // 4):
            return  # hands that clear the board may be on three plates
        for plate in range(4):
            rise = max(variances[1] - self._wander_variances[plate], 0) >> 1
            if rise:
                self._wander_variances[plate] += min(
                    rise, 3 * self._wander_variances[plate] + self.noise[3 * plate] ** 2
                )
                self.wander_mg[plate] = min(int(self._wander_variances[plate] ** 0.5), _MAX_WANDER_MG)

    def measure(self, plate: int) -> bool:
        """Take a plate's level and noise from the last NOISE_FRAMES. Returns whether it was steady."""
        late_mg = self._trace.means(0, NOISE_FRAMES // 2)[3 * plate]
        means = self._trace.means(0, NOISE_FRAMES)
        for column in range(3 * plate, 3 * plate + 3):
            self.level[column] = means[column]
            self._set_noise(column, self._roughness(column))
            self.sway_level[column] = 32 * self.noise[column]
        self.level[12 + plate] = means[12 + plate]
        noise_mg = self.noise[3 * plate]
        return abs(late_mg - means[3 * plate]) < noise_mg < _UNMEASURED_16THS >> 3

    def borrow_noise(self, failed_plates: int) -> None:
        """Plates that could not be measured take a working one's noise, as thresholds follow the noisiest."""
        working = 0
        while failed_plates >> working & 1:
            working += 1
        for column in range(12):
            if failed_plates >> column // 3 & 1:
                self._set_noise(column, self._noise_16ths[3 * working + column % 3])

    def _has_crept(self) -> int:
        means = self._trace.means(0, self._lag_frames, True)
        return kernels.has_crept(
            means, self.level, self.noise, self.sway_level, self.wander_mg, self._creep_16ths
        )

    def _refine(self, row: int, failed_plates: int) -> None:
        """A column in every four frames. Its two parts and `_has_crept` each have a frame of their own."""
        column = self._column = self._column if row & 1 else (self._column + 1) % 12
        if failed_plates >> column // 3 & 1:
            return
        if not row & 1:
            self._refine_noise(column)
        elif not column % 3:
            self._refine_wander(column)

    def _refine_noise(self, column: int) -> None:
        seen, noise = self._roughness(column), self._noise_16ths[column]
        if seen < noise // 2:  # a hand was on the board when it was first measured
            noise = seen * 5 // 4
        else:
            noise += ((seen if 2 * seen < 3 * noise else noise * 3 // 2) - noise + 4) >> 3
        self._set_noise(column, noise)

    def _refine_wander(self, column: int) -> None:
        """From how far a 0.4 s mean lies from the level. Noise gives that a tenth of its variance."""
        off_mg = abs(self._trace.means(self._lag_frames // 2, 32, True)[column] - self.level[column])
        # So that the start of an episode counts for little.
        off_mg = min(off_mg, self.noise[column] + 3 * self.wander_mg[column // 3])
        self._learn_variance(column // 3, off_mg * off_mg)

    def _learn_variance(self, plate: int, square: int) -> None:
        self._wander_variances[plate] += (square - self._wander_variances[plate]) >> 4
        excess = self._wander_variances[plate] - self.noise[3 * plate] ** 2 // 6
        wander = self.wander_mg[plate]
        # A step of Newton's square root, which allocates no float.
        wander = (wander + 1 + excess // (wander + 8)) >> 1 if excess > 0 else 0
        self.wander_mg[plate] = min(wander, _MAX_WANDER_MG)

    def _roughness(self, column: int) -> int:
        return kernels.roughness(self._rows, self._trace.row, NOISE_FRAMES - 4, column, 3)

    def _set_noise(self, column: int, sixteenths: int) -> None:
        if not _MIN_NOISE_16THS[column % 3] <= sixteenths <= _MAX_NOISE_16THS:
            sixteenths = min(max(sixteenths, _MIN_NOISE_16THS[column % 3]), _MAX_NOISE_16THS)
        self._noise_16ths[column] = sixteenths
        self.noise[column] = (sixteenths + 8) >> 4
        self._margin[column] = (sixteenths * self._trigger_16ths + 128) >> 8
