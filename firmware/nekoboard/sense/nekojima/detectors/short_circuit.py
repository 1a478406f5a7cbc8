"""A short circuit: the new cord has come to rest on another, and passes it a little weight.

That shows only where the other cord has a pole on a third plate, so the board asks and never rules.
"""

from math import sqrt

from micropython import const

from nekoboard.games.nekojima.structure import Tower
from nekoboard.sense import loads
from nekoboard.sense.frontend.baseline import TRIGGER_DISTANCE
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced

_COUPLING_SAMPLES = const(5)
_MIN_FRAMES = const(32)
_ONSET_FRAMES = const(8)  # left out before a new episode


class Coupling:
    """What plates have gained in earlier placements that were not on them: drift, or a crumb in a seam."""

    def __init__(self) -> None:
        self._shares: dict[tuple[int, int], list[float]] = {}  # by the loaded plate and the other
        self._medians: dict[tuple[int, int], float] = {}  # of those

    def expected_g(self, own: list[int], change_g: list[float]) -> list[float]:
        """By plate. A pair that has not been seen is taken to be as coupled as the worst that has."""
        medians, expected_g = self._medians, [0.0] * 4
        worst = max([median for pair, median in medians.items() if len(self._shares[pair]) > 1] + [0])
        for plate in range(4):
            for loaded in own:
                expected_g[plate] = max(
                    expected_g[plate], medians.get((loaded, plate), worst) * change_g[loaded]
                )
        return expected_g

    def learn(self, plate: int, own: list[int], change_g: list[float]) -> None:
        for loaded in own:
            pair, share = (loaded, plate), change_g[plate] / max(change_g[loaded], 1)
            shares = self._shares[pair] = self._shares.get(pair, [])[1 - _COUPLING_SAMPLES :] + [share]
            self._medians[pair] = sorted(shares)[(len(shares) - 1) // 2]


class LongWeighing:
    """Weighs a placement for `short_wait_frames` after it was accepted. `weigh` sets the features."""

    def __init__(self, scales: Scales, features: Features, params: Params) -> None:
        self._scales, self._features, self._params = scales, features, params
        self._before = features.baseline
        self._row, self.frames = scales.trace.row, scales.stability.frames
        self.change_g = self.expected_g = self.sigmas_g = [0.0] * 4

    def due(self) -> bool:
        episode = self._scales.episode
        disturbed = episode.open and episode.peak_distance > 3 * TRIGGER_DISTANCE
        return disturbed or self._scales.trace.since(self._row) >= self._params.short_wait_frames

    def weigh(self, coupling: Coupling, inventory: Inventory) -> "Sliced[None]":
        scales, params, features, waited = (
            self._scales,
            self._params,
            self._features,
            self._scales.trace.since(self._row),
        )
        ago = max(waited - params.short_wait_frames, _ONSET_FRAMES if scales.episode.open else 0)
        self.frames = max(min(self.frames + waited - ago, params.max_stable_frames), 1)
        load = loads.change(scales.trace.means(ago, self.frames), self._before)
        load, common_g = scales.geometry.without_common_mode(
            load, params.common_mode_sigmas * features.sigma_g / 2
        )
        yield
        slow_g = params.short_wander_ratio * features.wander_g + params.common_mode_error_share * common_g
        kept = params.correlated_frames / self.frames + params.short_zero_variance
        self.change_g = loads.forces_g(load)
        self.sigmas_g = [sqrt(kept * noise_g**2 + slow_g**2) for noise_g in features.noise_g]
        own = list(
            {inventory.plate(tower) for each in inventory.structure.denchuu[-1:] for tower in each.towers}
        )
        yield
        self.expected_g = coupling.expected_g(own, self.change_g)
        yield
        if not common_g:  # a gain on both other plates passes for the lights, and has been taken off
            for plate in set(loads.PLATES) - set(own):
                coupling.learn(plate, own, self.change_g)
        yield

    def describe(self) -> dict:
        return {"change_g": self.change_g, "expected_g": self.expected_g, "sigmas_g": self.sigmas_g}


def short_circuit(weighing: LongWeighing, inventory: Inventory, params: Params) -> Detection | str:
    """A third plate gained a little in the placement, and the new cord crosses a cord of that plate."""
    standing = inventory.structure.denchuu
    if not standing or weighing.frames < _MIN_FRAMES:
        return "the placement was weighed too briefly, or no longer stands"
    own, best = [inventory.plate(tower) for tower in standing[-1].towers], (params.short_sigmas, None)
    for plate in loads.PLATES:
        sigma_g, expected_g = weighing.sigmas_g[plate], weighing.expected_g[plate]
        # An expected gain within the noise is noise. A real one varies by half with the poles' places.
        grams = weighing.change_g[plate] - (1.5 * expected_g if expected_g > sigma_g else 0)
        if plate not in own and params.short_min_g < grams < params.short_max_g and grams > best[0] * sigma_g:
            place = _crossed(inventory, plate, params.short_slack_mm)
            best = best if place is None else (grams / sigma_g, place)
    if best[1] is None:
        return "no third plate with a crossed cord gained `short_min_g` and `short_sigmas` more than usual"
    return Detection([{"type": "short_circuit", "sure": False, "denchuu": best[1]}], 0)


def _crossed(inventory: Inventory, plate: int, slack_mm: float) -> int | None:
    """The newest cord with a pole on this plate that the new one crosses, seen from above."""
    standing = inventory.structure.denchuu
    for place in range(len(standing) - 2, -1, -1):
        new, old = standing[-1].towers, standing[place].towers
        on_plate = plate in (inventory.plate(old[0]), inventory.plate(old[1]))
        if on_plate and _straddles(new, old, slack_mm) and _straddles(old, new, slack_mm):
            return place
    return None


def _straddles(ends: list[Tower], line: list[Tower], slack_mm: float) -> bool:
    span_x, span_y = line[1].x_mm - line[0].x_mm, line[1].y_mm - line[0].y_mm
    sides = [(end.y_mm - line[0].y_mm) * span_x - (end.x_mm - line[0].x_mm) * span_y for end in ends]
    slack = slack_mm * sqrt(span_x * span_x + span_y * span_y)
    return min(sides) < slack and max(sides) > -slack
