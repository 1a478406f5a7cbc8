"""Quick tests that reject most pairs of sites on one plate before they are fitted."""

from math import sqrt

from nekoboard.sense.nekojima.placement.evidence import Evidence
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.likelihood import square
from nekoboard.sense.nekojima.placement.sites import Site
from nekoboard.sense.nekojima.placement.work import SHORT, Work


class Gate:
    """If a player gave the levels, as `wanted`, every pair with those levels passes."""

    def __init__(self, evidence: Evidence, best_cues_log_p: float, wanted: tuple | None) -> None:
        self._evidence = evidence
        self._centre = evidence.settled.loads[0].centre
        self._sigmas = evidence.params.gate_sigmas
        self._least_log_p = best_cues_log_p - evidence.params.prune_margin
        self._levels = wanted and sorted([level for _, level in wanted])
        self._most_share = max([piece.share for piece in evidence.pieces])
        self._cache: dict[object, tuple[bool, bool]] = {}

    def pairs(self, sites: list[Site]) -> "Work[list[tuple[Site, Site]]]":
        towers, new, cache, slow = sites[:-1], sites[-1], self._cache, not self._evidence.cues.steps
        if self._levels:
            every = [(a, b) for a in sites for b in sites if a is not b or a.index is None]
            return [(a, b) for a, b in every if sorted((a.level, b.level)) == self._levels]
        for tower in towers:
            if tower.key not in cache:
                first = self._may_carry(0, tower)
                if slow:
                    yield
                cache[tower.key] = (first, self._may_carry(1, tower))
                if slow:
                    yield
        yield
        firsts = [tower for tower in towers if cache[tower.key][0]]
        seconds = [tower for tower in towers if cache[tower.key][1]]
        both = []
        for a in firsts:
            both += [(a, b) for b in seconds if a is not b and self._straddle(a, b)]
            if len(seconds) > 1:
                yield SHORT if len(seconds) < 4 else None
        return both + [(a, new) for a in firsts] + [(new, b) for b in seconds] + [(new, new)]

    def _may_carry(self, pole: int, tower: Site) -> bool:
        evidence, grams = self._evidence, tower.below.grams
        steps, radius_mm = evidence.cues.steps, evidence.diameter_mm / 2
        if steps:
            variance = tower.variance + steps.seen_mm2(pole, grams, radius_mm)
            return square(steps.seen[pole] - tower.foot) < self._sigmas * self._sigmas * variance
        span = 2 * (self._centre - tower.foot)
        if tower.plate.inset_mm(self._centre + span * evidence.params.gate_min_lever) < -sqrt(tower.variance):
            return False
        stance = Stance(0.5, (grams / 2, grams) if pole else (grams, grams / 2), radius_mm)
        stance.set_span(-span if pole else span, 4 * tower.variance)
        return evidence.cues.log_p(stance) > self._least_log_p

    def _straddle(self, a: Site, b: Site) -> bool:
        """Whether the load's centre lies between two towers, where some piece could put it."""
        between = b.foot - a.foot or 1
        span_mm = abs(between)
        off = (self._centre - (a.foot + b.foot) / 2) / between * span_mm
        reach_mm = self._sigmas * sqrt((a.variance + b.variance + 2 * a.offset_mm2) / 2)
        return abs(off.imag) < reach_mm and abs(off.real) < reach_mm + (self._most_share - 0.5) * span_mm
