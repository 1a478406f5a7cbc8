"""One hand usually lets go before the other. The force of the last one is centred on its own pole."""

from math import log, sqrt

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.likelihood import t_density


class Release:
    def __init__(self, series: PlateSeries, params: Params) -> None:
        self._rest_g, start = series.rest.grams, series.last_held - params.release_frames
        grams, self._moment = series.mean(start - 1, start + 3)
        self._added_g = grams - self._rest_g
        self._pull_variance = (params.release_pull_mm * self._rest_g) ** 2

    def log_p(self, stance: Stance, params: Params) -> float:
        share, span_mm, added_g, rest_g = stance.share, stance.span_mm, self._added_g, self._rest_g
        moment, dof = self._moment * stance.to_span_frame, params.student_t_dof
        lean_mm2 = (params.release_lean * stance.radius_mm) ** 2
        first_g, second_g = share * rest_g + stance.below_g[0], (1 - share) * rest_g + stance.below_g[1]
        density, least = 1e-12, self._pull_variance + added_g * added_g * stance.span_mm2 / 4
        added_g_mm = added_g * span_mm
        last = moment - share * added_g_mm  # if the second hand was the last
        for off, tower_g in ((last + added_g_mm, first_g), (last, second_g)):
            variance = lean_mm2 * (tower_g + added_g) ** 2 + least
            density += t_density(abs(off) ** 2 / variance, variance, dof)
        across = lean_mm2 * ((first_g + added_g / 2) ** 2 + (second_g + added_g / 2) ** 2)
        along = across + (params.hand_balance_sigma * share * (1 - share) * (rest_g + added_g) * span_mm) ** 2
        together = t_density(moment.real**2 / along + moment.imag**2 / across, sqrt(along * across), dof)
        return log(density + params.release_together_odds * together)
