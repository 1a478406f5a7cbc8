"""Where a pole may go on one plate, on a tower or on the plate itself, and the prior of each."""

from math import log, pi, sqrt

from micropython import const

from nekoboard.games.nekojima.structure import Denchuu
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hypothesis import UNKNOWN_MM2, Hypothesis
from nekoboard.sense.nekojima.placement.likelihood import probability_positive
from nekoboard.sense.nekojima.placement.outline import PlateOutline
from nekoboard.sense.nekojima.placement.piece_matcher import PieceMatcher
from nekoboard.sense.nekojima.placement.work import LONG, VERY_LONG, Work

_MAX_LOG_DENSITY = log(1 / 4000)  # a bound on `log_density`, by which fits are ranked before it is computed
_POLES_A_YIELD = const(6)
_SITES_A_YIELD = const(3)


class Stack:
    """The poles of one tower, added up."""

    def __init__(self, poles: int = 0, grams: float = 0.0, height_mm: float = 0.0) -> None:
        self.poles = poles
        self.grams = grams
        self.height_mm = height_mm


def _stacks(standing: list[Denchuu], matcher: PieceMatcher, district: str) -> "Work[dict[int, Stack]]":
    """By tower number, for the towers in this district."""
    found: dict[int, Stack] = {}
    counted = 0
    for denchuu in standing:
        for k in (0, 1):
            tower = denchuu.towers[k]
            if tower.district != district:
                continue
            counted += 1
            if counted % _POLES_A_YIELD == 0:
                yield LONG
            stack = found.get(tower.number)
            if stack is None:
                stack = found[tower.number] = Stack()
            stack.poles = denchuu.levels[k]
            stack.grams += denchuu.grams[k]
            stack.height_mm += matcher.height_mm(denchuu, k)
    return found


class Site:
    """The tower at `index` in a hypothesis or, with `index` None, anywhere else on that plate."""

    def __init__(
        self, plate: PlateOutline, hypothesis: Hypothesis, index: int | None, below: Stack, params: Params
    ) -> None:
        self.plate = plate
        self.hypothesis = hypothesis
        self.index = index
        self.below = below
        self.level = below.poles + 1
        self.key: object = self.level  # equal for sites that different hypotheses have in the same place
        towers, stacking = len(hypothesis.feet), params.stacking_probability
        if index is None:
            self.foot, self.variance, self.offset_mm2 = plate.centroid, UNKNOWN_MM2, 0.0
            # The last factors cancel the density of that wide prior; `log_density` gives the true one.
            self.log_p = log((1 - stacking if towers else 1) * 2 * pi * UNKNOWN_MM2)
            self.max_log_density = _MAX_LOG_DENSITY
        else:
            self.foot, self.variance = hypothesis.feet[index], hypothesis.covariance[index][index]
            self.offset_mm2 = params.stacking_offset_mm2
            self.log_p = log(stacking / towers)
            self.max_log_density = 0.0
            self.key = (
                hypothesis.numbers[index],
                round(self.foot.real),
                round(self.foot.imag),
                int(self.variance),
            )

    def kind(self) -> tuple[int, bool]:
        return self.level, self.index is None

    def log_density(self, foot: complex, variance: float, diameter_mm: float, params: Params) -> float:
        """The prior, per square millimetre, of a player choosing this point for a new tower."""
        if self.index is not None:
            return 0.0
        feet, covariance = self.hypothesis.feet, self.hypothesis.covariance
        finger_mm, usual_gap_mm, crowding = params.finger_mm, params.usual_gap_mm, params.crowding_probability
        variance += 1  # keeps every sigma above zero
        edge_gap_mm = self.plate.inset_mm(foot) - diameter_mm / 2
        free = probability_positive(edge_gap_mm - usual_gap_mm, sqrt(variance))
        beside, near_mm = 0.0, diameter_mm + 3 * finger_mm
        for k in range(len(feet)):
            apart_mm = abs(foot - feet[k])
            if apart_mm < near_mm:
                gap_mm, sigma_mm = apart_mm - diameter_mm, sqrt(variance + covariance[k][k])
                free *= probability_positive(gap_mm - usual_gap_mm, sigma_mm)
                beside += probability_positive(finger_mm - gap_mm, sigma_mm + 1)
        density = (1 - crowding) / self.plate.area_mm2
        if beside:
            ring_mm2 = pi * (2 * diameter_mm + finger_mm) * finger_mm
            density += crowding * beside / (len(feet) * ring_mm2)
        return log(density / params.usable_area_share * (free + params.overlap_probability))


_NO_STACK = Stack()


def sites(
    plate: PlateOutline,
    hypotheses: list[Hypothesis],
    standing: list[Denchuu],
    matcher: PieceMatcher,
    params: Params,
) -> "Work[list[list[Site]]]":
    """In each hypothesis: one for each tower, and last the bare plate."""
    yield VERY_LONG
    stacked, found = (yield from _stacks(standing, matcher, plate.district)), []
    for hypothesis in hypotheses:
        found.append([])
        for k, number in enumerate(hypothesis.numbers):
            if k % _SITES_A_YIELD == 0:
                yield LONG
            found[-1].append(Site(plate, hypothesis, k, stacked[number], params))
        found[-1].append(Site(plate, hypothesis, None, _NO_STACK, params))
    return found
