"""How far off a weighing is in this room, and the parts of that error which can be taken off.

The error is learnt from the plates that each move leaves alone, as a draught opens episodes so often
that the front end, which learns between them, sees little of it.
"""

from math import exp, log, sqrt

from nekoboard.sense import loads
from nekoboard.sense.features import EpisodeFeatures
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced
from nekoboard.sense.tokyo_highway.params import Params
from nekoboard.ticks import TICKS_MASK

_FOLLOWING_FRAMES = 128  # the baseline's time constant


class WeighingError:
    def __init__(self, scales: Scales, params: Params) -> None:
        self._scales, self._geometry, self._params = scales, scales.geometry, params
        self._force_g2 = self._lean_g2 = 0.0  # mean squares, with moments counted as forces
        self._halves_g2 = self._noise_g2 = 0.0  # noise's part of the latest weighing's variance, and its mean
        self.mg = 0  # the sigma of a change in a plate's force, with the weight that each cause is given
        self._plates = 4  # learnt from, up to `error_memory_plates`; it starts with one exact weighing
        # For a least-squares fit of the drift: the sums of load times frames, and of frames squared.
        self._drifted, self._frames2 = loads.zero(), 1.0
        self._drift = loads.zero()  # in a frame
        self._level = scales.baseline.level[:]  # of the last weighing
        self._level_at = self._moved_at = 0  # in `Scales.frames`
        self._age_frames = 0.0  # of the baseline, as this episode opened
        self.episode: int | None = None  # the number of the latest that has been seen
        self._newest = loads.zero()  # the latest change, with the part that is common to all converters
        self._opening = self._level  # the baseline that it was weighed from
        self._carried = 0.0  # the share of `_dismissed` that went into it
        self.common_g = 0.0  # that part, if it was taken off
        # Since the last move: the changes that were no move, and the baseline's own beyond the drift.
        self._dismissed = self._followed = loads.zero()

    def start(self) -> None:
        """Call between episodes, if the latest was not seen."""
        self._mark()
        self._dismissed = self._followed = loads.zero()
        self._moved_at = self._level_at

    def corrected(self, features: EpisodeFeatures) -> "Sliced[list[float]]":
        """The change less the drift, and from before any gust or switched load that has since passed."""
        if self.episode != self._scales.episode.number:
            yield from self._learn_drift(features)
        self._opening, frames = (
            features.baseline,
            self._age_frames + features.frame - features.stable_frames / 2,
        )
        whole = loads.change(features.level, features.baseline)
        whole = self._newest = _plus(whole, -frames, self._drift)
        yield
        change, self._carried, self.common_g = whole, 0, 0
        if not (features.common_g or any(self._dismissed)):
            return change
        least = self._unrest(whole, features.sigma_g)
        if features.common_g:  # which may be only the drift, or a road that lies along a seam
            yield
            least_g = self._params.common_mode_sigmas * features.noise_kept * max(features.noise_g)
            rest, common_g = self._geometry.without_common_mode(whole, least_g)
            yield
            unrest = self._unrest(rest, features.sigma_g)
            if common_g < self._params.untouched_g or unrest < least - self._params.common_mode_cost:
                change, least, self.common_g = rest, unrest, common_g
        for share in (0.5, 1) if any(self._dismissed) else ():  # half, if it passed during the weighing
            yield
            carried = _plus(whole, share, self._dismissed)
            unrest = self._unrest(carried, features.sigma_g)
            if unrest < least:
                change, least, self._carried, self.common_g = carried, unrest, share, 0
        return change

    def sigmas_g(self, features: EpisodeFeatures) -> list[float]:
        """Of that change on each plate. Noise that has just begun shows between the weighing's halves."""
        half = loads.minus(
            features.load(features.frame, features.stable_frames // 2),
            loads.change(features.level, features.baseline),
        )
        squares = sorted([self._geometry.size_g(half, plate) ** 2 for plate in loads.PLATES])
        # The stillest three: nine squares that average seven variances.
        halves_g2 = self._halves_g2 = sum(squares[:3]) / 7
        least_g = max(
            sqrt(max(halves_g2, self._lean_g2)), self._params.common_mode_error_share * self.common_g
        )
        return [max(features.noise_kept * noise_g, least_g) for noise_g in features.noise_g]

    def wander_g(self, features: EpisodeFeatures) -> float:
        """The further error of each force, as a draught presses evenly. `sigmas_g` has the common part's."""
        learnt_g = sqrt(max(self._force_g2 - self._lean_g2, 0))
        return learnt_g if self.common_g or self._carried else max(learnt_g, features.wander_g)

    def close(self, change: list[float]) -> None:
        """The baseline has moved by this `corrected` change. The load check is to see no more than it."""
        level = self._scales.baseline.level
        self._move_zeros([(level[at] - self._opening[at]) / 1000 - change[at] for at in (0, 3, 6, 9)])
        self._mark()

    def unseen_loss(self, least_g: float) -> list[float] | None:
        """What the plates have lost since the last weighing with no episode. It becomes a weighing itself."""
        scales, params = self._scales, self._params
        if scales.episode.open or self.episode != scales.episode.number:
            return None
        level = scales.trace.means(0, params.weighing_frames)[:]
        lost = loads.change(level, self._level)
        sigma_g = 2 * max(sqrt(self._force_g2), params.plate_error_g)  # of four plates together
        if loads.total_g(lost) > -max(least_g, params.untouched_sigmas * sigma_g):
            return None
        self._opening, self._newest, self._carried = scales.baseline.level[:], lost, 0
        scales.split(level)
        self.close(lost)
        return lost

    def dismiss(self, change: list[float], least_piece_g: float) -> None:
        """That change was no move. Unless the room may be hiding a piece in it, it was no load either."""
        self._dismissed = loads.plus(self._dismissed, self._newest)
        if loads.greatest_g(change) < least_piece_g / 2:
            self._move_zeros(loads.forces_g(change))

    def take_move(self) -> list[float] | None:
        """What the plates did between the last move and this one, if it is mostly that weighing's error."""
        between = _plus(self._followed, 1 - self._carried, self._dismissed)
        frames, self._moved_at = (self._level_at - self._moved_at) & TICKS_MASK, self._level_at
        self._dismissed = self._followed = loads.zero()
        if frames > self._params.reweighing_frames:
            return None
        return None if self._geometry.without_common_mode(between, 0)[1] else between

    def learn(self, change: list[float], blind: int) -> None:
        params = self._params
        expected_g2 = max(self._force_g2, (max(self._scales.baseline.wander_mg) / 1000) ** 2)
        untouched_g = max(params.untouched_g, params.untouched_sigmas * sqrt(expected_g2))
        # A foot astride a seam can leave a small part of its weight on a plate, so each counts only so far.
        most_g2 = params.untouched_sigmas**2 * max(expected_g2, params.plate_error_g**2)
        for plate in loads.PLATES:
            if abs(change[3 * plate]) < untouched_g and not blind >> plate & 1:
                grams, east_g, north_g = self._geometry.local(change, plate)
                lean_g2 = (east_g * east_g + north_g * north_g) / 2
                if lean_g2 < params.untouched_g**2 / 2:
                    self._plates = min(self._plates + 1, params.error_memory_plates)
                    self._force_g2 += (min(grams * grams, most_g2) - self._force_g2) / self._plates
                    self._lean_g2 += (min(lean_g2, most_g2) - self._lean_g2) / self._plates
        # A draught's part counts more, as its strongest gusts pass for pieces and so are not learnt from.
        draught_g2 = max(self._force_g2 - 2 * self._lean_g2, 0)
        self._noise_g2 += (self._halves_g2 - self._noise_g2) / params.noise_memory_weighings
        noise_g2 = params.noise_ratio**2 * self._noise_g2
        self.mg = round(1000 * sqrt(max(self._force_g2 + 2 * draught_g2, noise_g2)))

    def is_learnt(self) -> bool:
        return self._plates >= self._params.error_memory_plates

    def _move_zeros(self, by_g: list[float]) -> None:
        for plate in loads.PLATES:
            self._scales.set_net(plate, self._scales.net_mg[plate] - round(1000 * by_g[plate]))

    def _mark(self) -> None:
        scales = self._scales
        self._level[:], self._level_at = scales.baseline.level, scales.frames
        self.episode = scales.episode.number

    def _learn_drift(self, features: EpisodeFeatures) -> "Sliced[None]":
        """From how the baseline moved since the last episode. It is the mean of a window, and then lags."""
        params, first_age = self._params, features.stable_frames / 2
        idle = (features.opened_at - self._level_at) & TICKS_MASK
        lag = _FOLLOWING_FRAMES + params.baseline_lag_frames
        self._age_frames = lag - (lag - first_age) * exp(-idle / lag)
        seen_last = self.episode == (self._scales.episode.number - 1) & 0xFFFF
        self.episode = self._scales.episode.number
        if not seen_last or features.interrupted:
            return
        frames, moved = idle + first_age - self._age_frames, loads.change(features.baseline, self._level)
        kept = params.drift_memory_frames / (params.drift_memory_frames + idle + features.frame)
        self._drifted = [kept * self._drifted[at] + frames * moved[at] for at in range(12)]
        self._frames2 = kept * self._frames2 + frames * frames
        yield
        variance_g2 = max(self._lean_g2, (features.noise_kept * max(features.noise_g)) ** 2)
        chance_g2 = params.drift_sigmas**2 * variance_g2 * self._frames2
        for plate in loads.PLATES:
            share = 1 - chance_g2 / max(self._geometry.size_g(self._drifted, plate) ** 2, chance_g2)
            for at in range(3 * plate, 3 * plate + 3):
                self._drift[at] = share * self._drifted[at] / self._frames2
        yield
        self._followed = _plus(loads.plus(self._followed, moved), -frames, self._drift)

    def _unrest(self, change: list[float], sigma_g: float) -> float:
        """Least when most plates are unchanged, however much the others bear."""
        return sum([log(3 + (self._geometry.size_g(change, p) / sigma_g) ** 2) for p in loads.PLATES])


def _plus(load: list[float], times: float, other: list[float]) -> list[float]:
    return [load[at] + times * other[at] for at in range(12)]
