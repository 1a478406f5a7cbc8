"""Two hands never press evenly, so the load's centre sways along the line between the poles."""

from cmath import sqrt
from math import log

from micropython import const

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.likelihood import bounded_exp, square
from nekoboard.sense.nekojima.placement.work import VERY_LONG, Work

_BLOCK = const(6)  # frames averaged into one point
_MOST_BLOCKS = const(24)
_BLOCKS_A_YIELD = const(8)


class Sway:
    """The covariance of the centre's moves from one block of frames to the next."""

    def __init__(self, points: list[tuple[float, complex]], noise_g_mm: float, params: Params) -> None:
        moves = [after[1] - before[1] for before, after in zip(points, points[1:])]
        forces = [point[0] for point in points]
        self._params = params
        self._samples = params.sway_independence * len(moves)
        self._grams = sum(forces) / len(forces)
        # Mean squares: of the force's relative changes; of the moves; and of the moves as complex numbers.
        self._press = 4 * sum([((b - a) / (a + b)) ** 2 for a, b in zip(forces, forces[1:])]) / len(moves)
        self._size_mm2 = sum([square(move) for move in moves]) / len(moves)
        self._shape = sum([move * move for move in moves]) / len(moves)
        noise_mm = noise_g_mm / self._grams
        self._noise_mm2 = params.sway_noise_share * noise_mm**2 + params.sway_noise_floor_mm2
        self._by_share: dict[float, tuple[float, float]] = {}
        determinant = (self._size_mm2**2 - square(self._shape)) / 4
        self._best = self._log_likelihood(max(determinant, self._noise_mm2**2), 2)

    def axis(self) -> complex:
        """The principal axis. Squaring doubles an angle, so that a move and its opposite add up."""
        return sqrt(self._shape / abs(self._shape)) if self._shape else 1 + 0j

    def log_p(self, stance: Stance) -> float:
        lean, gain = self._by_share.get(stance.share) or self._lean_and_gain(stance.share)
        first, second = stance.foot_loads(self._grams)
        across = self._noise_mm2 + lean * (first * first + second * second) * stance.radius_mm**2
        across += gain * stance.span_mm2
        along = across + gain * stance.span_mm**2
        aligned = (self._shape * stance.to_span_frame * stance.to_span_frame).real
        surprise = ((self._size_mm2 + aligned) / along + (self._size_mm2 - aligned) / across) / 2
        ratio = bounded_exp(self._log_likelihood(along * across, surprise) - self._best)
        return log(ratio + self._params.sway_outlier_probability)

    def _lean_and_gain(self, share: float) -> tuple[float, float]:
        """Cached, as most candidates are of the same few pieces."""
        params, press = self._params, self._press / (share * share + (1 - share) * (1 - share))  # of one hand
        lean = params.sway_lean_variance * (press / params.sway_press_variance) ** params.sway_lean_power
        self._by_share[share] = found = lean, 2 * press * (share * (1 - share)) ** 2
        return found

    def _log_likelihood(self, determinant: float, surprise: float) -> float:
        """Of the moves, under a normal distribution whose overall scale is itself uncertain."""
        n, dof = self._samples, self._params.sway_size_dof
        return -n / 2 * log(determinant) - (n + dof / 2) * log(1 + n * surprise / dof)


def read(series: PlateSeries, both_down: int, params: Params) -> "Work[Sway | None]":
    yield
    points = []
    for k in range(min((series.last_held - params.release_frames - both_down) // _BLOCK, _MOST_BLOCKS)):
        points.append(series.mean_offset(both_down + k * _BLOCK, both_down + (k + 1) * _BLOCK))
        if len(points) % _BLOCKS_A_YIELD == 0:
            yield
    if len(points) < 3:
        return None
    yield VERY_LONG
    sway = Sway(points, series.rest.noise_g * params.cell_lever_mm, params)
    yield
    return sway
