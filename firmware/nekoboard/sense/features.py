"""What the detectors are given: a snapshot of an episode, which later frames do not change."""

from array import array
from math import sqrt

from nekoboard.sense import loads
from nekoboard.sense.frontend.episode import NEVER
from nekoboard.sense.frontend.kernels import BIAS, HARDEST, PEAK, ROWS, SUMMARY, TROUGH
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced


class MotionFeatures:
    """Of an episode so far. Times are its frames, named as in `Episode`; loads are less the baseline.

    Call `derive` before reading any. It is apart so that it can have a step of its own.
    """

    def __init__(self, scales: Scales) -> None:
        episode = scales.episode
        self._trace, self._row = scales.trace, scales.trace.row  # only older rows are read
        self.baseline = scales.baseline.level[:]
        self._params, self.geometry = scales.params, scales.geometry
        self.frame, self.opened_at, self.gap_frames = episode.frame, scales.opened_at, scales.gap_frames()
        self.peak_distance, self.peak_at, self.push_at = (
            episode.peak_distance,
            episode.peak_at,
            episode.push_at,
        )
        self.first_jolt_at, self.jolt_at = episode.first_jolt_at, episode.jolt_at
        self.first_impact_at, self.impact_at = episode.first_impact_at, episode.impact_at
        self.first_vibration_at, self.vibration_at = episode.first_vibration_at, episode.vibration_at
        self.first_loss_at, self.loss_at = episode.first_loss_at, episode.loss_at
        self.first_loss_plate, self.earliest_impact_at = episode.first_loss_plate, episode.earliest_impact_at
        self._summary, self._rung_mg = episode.summary[:], episode.ringing.limit_mg()
        self.ringing_g, self.room_g = episode.ringing.level_mg / 1000, episode.room_mg / 1000
        self.wander_g = max(scales.baseline.wander_mg) / 1000 + scales.baseline.error_g()
        self.noise, self.sway_level = scales.baseline.noise[:], scales.baseline.sway_level[:]
        self.net_mg = scales.net_mg[:]  # before the episode
        self.interrupted, self.restless = scales.interrupted(), scales.restless()

    def derive(self) -> None:
        """Add the features that follow from the snapshot."""
        summary, rung_mg, self.peak_g, self.trough_g, self.jolt_g = self._summary, self._rung_mg, [], [], []
        for at in range(0, 4 * SUMMARY, SUMMARY):
            self.peak_g.append((summary[at + PEAK] - BIAS) / 1000)
            self.trough_g.append((summary[at + TROUGH] - BIAS) / 1000)
            self.jolt_g.append(max(summary[at + HARDEST] - rung_mg, 0) / 1000)
        noise = self.noise
        self.noise_g = [noise[0] / 1000, noise[3] / 1000, noise[6] / 1000, noise[9] / 1000]

    def holds(self, frame: int) -> bool:
        """Whether the trace still reaches back to this frame."""
        return self._trace.since(self._row) + self.frame - frame < ROWS - 8

    def load(self, last: int, frames: int) -> list[float]:
        """The mean load over the frames that end with `last`."""
        return loads.change(self._means(last, frames, False), self.baseline)

    def forces_g(self, last: int, frames: int) -> list[float]:
        """As `load`, without the moments."""
        means, level = self._means(last, frames, True), self.baseline
        return [(means[column] - level[column]) / 1000 for column in (0, 3, 6, 9)]

    def strips_ff(self, last: int, frames: int) -> int:
        """The mean of the four strips over those frames, from an arbitrary zero."""
        means = self._means(last, frames, False)
        return (means[12] + means[13] + means[14] + means[15]) >> 2

    def describe(self) -> dict:
        """For `replay --explain`."""
        described = {
            name: getattr(self, name)
            for name in (
                "peak_g",
                "trough_g",
                "jolt_g",
                "noise_g",
                "wander_g",
                "room_g",
                "restless",
                "gap_frames",
                "interrupted",
            )
        }
        for name in ("jolt_at", "impact_at", "vibration_at", "loss_at"):
            if getattr(self, name) != NEVER:
                described[name + "_frames"] = [getattr(self, "first_" + name), getattr(self, name)]
        return described

    def _means(self, last: int, frames: int, only_forces: bool) -> array:
        return self._trace.means(self._trace.since(self._row) + self.frame - last, frames, only_forces)


class EpisodeFeatures(MotionFeatures):
    """Of an episode whose load has stood at `level` for `stable_frames`, though a hand may still be on it."""

    def __init__(self, scales: Scales, level: array, stable_frames: int) -> None:
        super().__init__(scales)
        self.level = level[:]
        self.stable_frames, self.stable_since = stable_frames, scales.stability.since
        self.rested_at = self.stable_since  # or earlier, if the load has only steadied since
        self.blind = bool(scales.health.failed_plates)
        self.timed_out = scales.stability.timed_out
        self._vibration_mg = scales.stability.vibration_mg

    def derive(self) -> None:
        super().derive()
        params, quiet_g = self._params, max(self.noise_g)
        self.noise_kept = sqrt(params.correlated_frames / self.stable_frames + params.baseline_variance)
        self.vibration_g = self._vibration_mg
        if any(self.vibration_g):
            self.vibration_g, leak = [mg / 1000 for mg in self._vibration_mg], 2 * params.vibration_leak
            self.noise_g = [
                sqrt(self.noise_g[p] ** 2 + (leak * self.vibration_g[p]) ** 2) for p in loads.PLATES
            ]
        kept_g = self.noise_kept * max(self.noise_g)
        # A load on the supply, such as the lights, moves every converter alike, to within a third.
        self.change, self.common_g = self.geometry.without_common_mode(
            loads.change(self.level, self.baseline), params.common_mode_sigmas * kept_g
        )
        if self.common_g:
            self.wander_g = sqrt(self.wander_g**2 + (params.common_mode_error_share * self.common_g) ** 2)
        self.sigma_g = sqrt(kept_g**2 + self.wander_g**2)  # of a plate's change
        self.change_g, self.total_g = loads.forces_g(self.change), loads.total_g(self.change)
        # The most that any plate bore beyond its load both before and after: the force of a hand.
        # What even the stillest plate bore beyond its noise was the room's doing.
        peaks_g = [self.peak_g[p] - max(self.change_g[p], 0) for p in loads.PLATES]
        shaken_g = max(min(peaks_g) - params.zero_sigmas * quiet_g, 0)
        self.pressed_g = max(max(peaks_g) - max(params.room_peak_ratio * shaken_g, self.ringing_g), 0)

    def weighs_as(self, other: "EpisodeFeatures") -> bool:
        """Whether every plate's change is the same in both, but for the error of weighing."""
        allowed_g = self._params.same_load_g + 2 * (self.sigma_g + other.sigma_g)
        return max([abs(self.change_g[p] - other.change_g[p]) for p in loads.PLATES]) < allowed_g

    def hides_tremor(self) -> bool:
        """Whether the room would let any steady hand pass for a stable load."""
        noise_g = max([self.noise[3 * plate] for plate in loads.PLATES]) / 1000
        return min(self.vibration_g) + max(noise_g, min(self.noise_g), self.wander_g) > self._params.tremor_g

    def weighing_noise_g(self) -> list[float]:
        """For each plate, the sigma of one frame that would give its weighing the error that it has."""
        return [sqrt(noise_g**2 + (self.wander_g / self.noise_kept) ** 2) for noise_g in self.noise_g]

    def shift(self, plate: int) -> float:
        """The change in a plate's moments, where 1 is the most that noise and sway account for."""
        noise, sway, at = self.noise, self.sway_level, 3 * plate + 1
        allowed = self._params.shift_sigmas * self.noise_kept * (noise[at] + noise[at + 1])
        allowed += self._params.shift_sway_share * (sway[at] + sway[at + 1]) / 64
        return sqrt(self.change[at] ** 2 + self.change[at + 1] ** 2) / allowed

    def is_zero(self, load: list[float], slack_g: float | None = None) -> bool:
        """Whether no plate's force in this load exceeds the noise by `slack_g`, by default `zero_slack_g`."""
        slack_g = self._params.zero_slack_g if slack_g is None else slack_g
        return loads.greatest_g(load) < self._params.zero_sigmas * self.sigma_g + slack_g

    def describe(self) -> dict:
        names = (
            "change_g",
            "total_g",
            "sigma_g",
            "vibration_g",
            "common_g",
            "pressed_g",
            "stable_frames",
            "timed_out",
        )
        return dict(super().describe(), **{name: getattr(self, name) for name in names})


def weighed(scales: Scales, level: array, stable_frames: int) -> "Sliced[EpisodeFeatures]":
    """In two slices, of which the first takes the snapshot."""
    features = EpisodeFeatures(scales, level, stable_frames)
    yield
    features.derive()
    yield
    return features
