"""A plate's hypotheses after a placement, made from the candidates that agree on districts and levels."""

from math import log

from micropython import const

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.hypothesis import UNKNOWN_MM2, Hypothesis
from nekoboard.sense.nekojima.placement.likelihood import square
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, Work

MOST_HYPOTHESES = 4  # and a blurred one
_MANY_TOWERS = const(4)  # beyond which a Kalman update is no longer a short piece of work
_CANDIDATES_A_YIELD = const(3)


def updated(
    agreeing: list[Candidate], poles: tuple, numbers: list, params: Params
) -> "Work[list[Hypothesis]]":
    """For the plate of these poles (0, 1 or both), which the first candidate has on towers so numbered."""
    yield SHORT
    best, groups = agreeing[0], (yield from _grouped(agreeing, poles, params))
    made = []
    for group in groups[:MOST_HYPOTHESES]:
        yield SHORT
        swapped = len(poles) == 2 and group.best.sites[0].kind() != best.sites[0].kind()
        made.append((yield from _hypothesis(group, poles, numbers[::-1] if swapped else numbers, params)))
        made[-1].log_p = log(group.weight / groups[0].weight)
    if len(poles) == 2:
        yield SHORT
        left_out = sum([group.weight for group in groups[MOST_HYPOTHESES:]]) / groups[0].weight
        new_towers = [number for number, site in zip(numbers, best.sites) if site.index is None]
        made.append(made[0].blurred(params.misread_probability + left_out, new_towers, params))
    return made


class _Group:
    """Candidates with the same sites and nearly the same feet."""

    def __init__(self, best: Candidate) -> None:
        self.best = best
        self.weight = best.weight
        self.scatter = 0.0  # the weighted sum of its feet's variances about the best's

    def try_add(self, candidate: Candidate, poles: tuple, most_mm2: float) -> bool:
        best, gap_mm2 = self.best, 0.0
        for k in poles:
            if candidate.sites[k] is not best.sites[k]:
                return False
            gap_mm2 = max(gap_mm2, square(candidate.feet[k] - best.feet[k]))
        if gap_mm2 > most_mm2:
            return False
        self.weight += candidate.weight
        self.scatter += candidate.weight * gap_mm2 / 2
        return True


def _grouped(agreeing: list[Candidate], poles: tuple, params: Params) -> "Work[list[_Group]]":
    """The first candidate's group comes first, and the rest by their weight."""
    groups, kinds = [_Group(agreeing[0])], sorted([agreeing[0].sites[k].kind() for k in poles])
    least, most_mm2 = params.hypothesis_min_probability * agreeing[0].weight, params.hypothesis_merge_mm2
    for done, candidate in enumerate(agreeing[1:]):
        if candidate.weight < least:
            break
        if sorted([candidate.sites[k].kind() for k in poles]) != kinds:
            continue  # it has a missed tower where the call has a known one, or the reverse
        for group in groups:
            if group.try_add(candidate, poles, most_mm2):
                break
        else:
            groups.append(_Group(candidate))
        if done % _CANDIDATES_A_YIELD == _CANDIDATES_A_YIELD - 1:
            yield LONG
    return groups[:1] + sorted(groups[1:], key=lambda group: -group.weight)


def _hypothesis(group: _Group, poles: tuple, numbers: list[int], params: Params) -> "Work[Hypothesis]":
    candidate = group.best
    hypothesis, indices = candidate.sites[poles[0]].hypothesis.copy(), []
    for k in poles:
        site = candidate.sites[k]
        if site.index is None:
            indices.append(hypothesis.add(numbers[k], site.foot, UNKNOWN_MM2))
        else:
            # It may be another tower of the same height, which then takes the number that the game uses.
            hypothesis.renumber(site.index, numbers[k])
            indices.append(site.index)
    for measurement in candidate.measurements:
        if len(poles) == 2 or measurement[poles[0]]:
            yield None if len(hypothesis.feet) > _MANY_TOWERS else SHORT
            hypothesis.observe(indices[0], indices[-1], measurement)
    new = [index for k, index in zip(poles, indices) if candidate.sites[k].index is None]
    spread_mm2 = group.scatter / group.weight
    for i in new:
        for j in new:
            # The mean of two new feet is measured, so their errors are opposite.
            hypothesis.covariance[i][j] += spread_mm2 * (1 if i == j else -params.pair_anticorrelation)
    return hypothesis
