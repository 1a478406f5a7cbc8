"""Wood weighs more on a damp day. One scale factor is learnt from the pieces that are placed.

One weight may be this piece on a dry day or a lighter one on a damp day, so a few estimates are kept.
"""

from math import exp, log, sqrt

from micropython import const

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.likelihood import log_t

_MAX_ESTIMATES = const(3)
_FAR_SIGMAS = 100.0


def _any_scale(probability: float, share: float) -> tuple[float, float, float]:
    """An estimate that the wood is off by up to this share, as two sigmas."""
    return log(probability), 1.0, (share / 2) ** 2


class Humidity:
    """Immutable: `after` returns the next. With only `params` it is the prior."""

    def __init__(self, params: Params, estimates: list[tuple[float, float, float]] | None = None) -> None:
        self._params = params
        # Each is a log-probability, a scale and its variance, likeliest first.
        self._estimates = estimates or [
            (0.0, 1.0, params.humidity_sigma**2),
            _any_scale(params.other_day_probability, params.damp_share),
            _any_scale(params.rare_day_probability, 2 * params.damp_share),
        ]
        self.scale = self._estimates[0][1]

    def misfit(self, total_g: float, noise_g2: float, options: list[tuple[float, float]]) -> float:
        """The sigmas by which this weight misses the nearest of these (taught grams, sigmas to add).

        An unlikely scale counts as a miss too.
        """
        least = _FAR_SIGMAS
        for log_p, scale, variance in self._estimates:
            if -2 * log_p > least * least:
                break
            variance_g2 = self._variance_g2(total_g, noise_g2, variance)
            for grams, added in options:
                if added < least:
                    least = min(least, sqrt((total_g - scale * grams) ** 2 / variance_g2 - 2 * log_p) + added)
        return least

    def log_ps(self, total_g: float, noise_g2: float, taught_g: list[float]) -> dict[int, float]:
        """For each taught weight that this could be, by its index."""
        params, found = self._params, {}
        for log_p, scale, variance in self._estimates:
            variance_g2 = self._variance_g2(total_g, noise_g2, variance)
            reach_g = params.piece_match_sigmas * sqrt(variance_g2)
            low_g, high_g = (total_g - reach_g) / scale, (total_g + reach_g) / scale
            for n, grams in enumerate(taught_g):
                if low_g < grams < high_g:
                    fit = log_p + log_t(total_g - scale * grams, variance_g2, params.student_t_dof)
                    found[n] = max(fit, found.get(n, fit))
        return found

    def after(self, total_g: float, options: list[tuple[float, float]]) -> "Humidity":
        """Having weighed a piece that is one of these, each given as (probability, taught grams)."""
        params, updated = self._params, []
        for probability, grams in options if total_g > 0 else ():
            fits = []
            for log_p, scale, variance in self._estimates:
                error, total = total_g / grams - scale, self._variance_g2(total_g, 0, variance) / total_g**2
                gain, fit = variance / total, log_p - (error * error / total + log(total)) / 2
                fits.append((fit, scale + gain * error, variance * (1 - gain)))
            best = max(fits)[0]
            updated += [
                (fit - best + log(probability + 1e-6), scale, variance) for fit, scale, variance in fits
            ]
        # The piece may have been mismatched, or weighed with a hand on it, and then says nothing.
        wrong = log(params.humidity_wrong_probability)
        updated += [(log_p + wrong, scale, variance) for log_p, scale, variance in self._estimates]
        if not options:
            afresh = params.humidity_wrong_probability * params.other_day_probability
            updated.append(_any_scale(afresh, 2 * params.damp_share))
        kept: list[tuple[float, float, float]] = []
        updated.sort(reverse=True)
        for log_p, scale, variance in updated:
            log_p -= updated[0][0]
            repeats = any(
                (scale - other) ** 2 < 4 * known and variance < 9 * known for _, other, known in kept
            )
            if not repeats and len(kept) < _MAX_ESTIMATES and exp(log_p) > params.humidity_min_probability:
                kept.append((log_p, scale, variance))
        return Humidity(params, kept)

    def _variance_g2(self, total_g: float, noise_g2: float, scale_variance: float) -> float:
        relative = self._params.cell_gain_sigma**2 + scale_variance
        return noise_g2 + self._params.taught_total_sigma_g**2 + total_g * total_g * relative
