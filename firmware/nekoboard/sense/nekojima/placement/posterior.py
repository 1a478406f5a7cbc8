"""The probability of each call, summed over the candidates with the same districts and levels."""

from math import exp

from micropython import const

from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.work import SHORT, Work

_MOST_RIVALS = const(3)
_NEGLIGIBLE = const(14)  # a log_p so far under the best is less than one in a million
_CANDIDATES_A_YIELD = const(8)


def posterior_of(candidates: list[Candidate]) -> "Work[Posterior]":
    yield SHORT
    best = max([candidate.log_p for candidate in candidates])
    calls: dict[tuple, list[Candidate]] = {}
    for k, candidate in enumerate(candidates):
        if candidate.log_p > best - _NEGLIGIBLE:
            candidate.weight = exp(candidate.log_p - best)
            calls.setdefault(candidate.spots(), []).append(candidate)
        if k % _CANDIDATES_A_YIELD == _CANDIDATES_A_YIELD - 1:
            yield SHORT
    yield
    posterior = Posterior(calls)
    yield SHORT
    return posterior


class Posterior:
    """`agreeing` are the candidates that make the likeliest call, best first."""

    def __init__(self, calls: dict[tuple, list[Candidate]]) -> None:
        weights = [(sum([each.weight for each in alike]), spots) for spots, alike in calls.items()]
        weights.sort(reverse=True)
        whole = sum([weight for weight, _ in weights])
        self._ranked = [(weight / whole, spots) for weight, spots in weights]
        self._weight = weights[0][0]
        self.probability, spots = self._ranked[0]
        alike = calls[spots]
        self.agreeing = [alike[k] for _, k in sorted([(-each.weight, k) for k, each in enumerate(alike)])]

    def rivals(self) -> list[dict]:
        return [
            {
                "poles": [{"district": district, "level": level} for district, level in spots],
                "percent": round(100 * probability),
            }
            for probability, spots in self._ranked[1 : 1 + _MOST_RIVALS]
        ]

    def pieces(self) -> dict[int, float]:
        """The probability of each taught piece, given the call."""
        probabilities = {}
        for candidate in self.agreeing:
            number = candidate.piece.number
            if number is not None:
                probabilities[number] = probabilities.get(number, 0) + candidate.weight / self._weight
        return probabilities
