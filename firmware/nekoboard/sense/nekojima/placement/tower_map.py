"""Where the towers stand: several hypotheses for each plate, kept in step with the game's Structure."""

from math import exp, log

from nekoboard.games.nekojima.structure import Denchuu, Tower
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.hypothesis import Hypothesis
from nekoboard.sense.nekojima.placement.outline import PlateOutline
from nekoboard.sense.nekojima.placement.piece_matcher import PieceMatcher
from nekoboard.sense.nekojima.placement.sites import Site, sites
from nekoboard.sense.nekojima.placement.update import MOST_HYPOTHESES, updated
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, Work


def foot_of(tower: Tower) -> complex:
    return complex(tower.x_mm, tower.y_mm)


def towers_of(standing: list[Denchuu]) -> list[Tower]:
    return list({tower.number: tower for denchuu in standing for tower in denchuu.towers}.values())


def described(number: int, foot: complex) -> dict:
    return {"tower": number, "x_mm": round(foot.real), "y_mm": round(foot.imag)}


class TowerMap:
    """`hypotheses` has a list for each plate, likeliest first. All agree on the towers and their heights."""

    def __init__(self, plates: list[PlateOutline], params: Params, hypotheses: list | None = None) -> None:
        self.plates = plates
        self.hypotheses: list[list[Hypothesis]] = hypotheses or [[Hypothesis()] for _ in plates]
        self._params = params
        self.listed_sites: dict[int, list[list[Site]]] = {}  # by plate

    def sites(self, plate: int, standing: list[Denchuu], matcher: PieceMatcher) -> "Work[list[list[Site]]]":
        """Kept, so that they can be listed before a placement needs them."""
        if plate not in self.listed_sites:
            found = yield from sites(
                self.plates[plate], self.hypotheses[plate], standing, matcher, self._params
            )
            self.listed_sites[plate] = found
        return self.listed_sites[plate]

    def recall(self, denchuu: Denchuu) -> None:
        """Add its towers from the journal, which has positions but no variances."""
        alone = denchuu.towers[0].district != denchuu.towers[1].district and not denchuu.entered
        new_mm2 = self._params.entered_mm2 if denchuu.entered else self._params.recalled_paired_mm2
        for tower in denchuu.towers:
            hypothesis = self.hypotheses[self._plate_of(tower)][0]
            if tower.number not in hypothesis.numbers:
                hypothesis.add(tower.number, foot_of(tower), new_mm2)
            if alone:
                index = hypothesis.numbers.index(tower.number)
                hypothesis.covariance[index][index] = self._params.recalled_mm2

    def only(self, standing: list[Denchuu]) -> "TowerMap":
        """A copy with only the towers that these stand on."""
        numbers = {tower.number for denchuu in standing for tower in denchuu.towers}
        kept = [
            hypotheses
            if numbers.issuperset(hypotheses[0].numbers)
            else self._merged([_with_only(hypothesis, numbers) for hypothesis in hypotheses])
            for hypotheses in self.hypotheses
        ]
        return TowerMap(self.plates, self._params, kept)

    def shift(self, tower: Tower, standing: list[Denchuu]) -> None:
        """Move a tower to where the Structure now has it. One hypothesis moves its neighbour instead."""
        plate, params = self._plate_of(tower), self._params
        best, foot = self.hypotheses[plate][0], self.foot(plate, tower.number)
        push, misread = foot_of(tower) - foot, params.misread_probability
        moved = [self._pushed(h, tower.number, push) for h in self.hypotheses[plate][: MOST_HYPOTHESES - 1]]
        others = [(abs(other - foot), n) for n, other in zip(best.numbers, best.feet) if n != tower.number]
        if others:
            distance_mm, number = min(others)
            push *= _grams(tower.number, standing) / _grams(number, standing)
            moved.append(self._pushed(best, number, push))
            moved[-1].log_p = log(misread + exp(-((distance_mm / params.push_contact_sigma_mm) ** 2) / 2))
        self.listed_sites.pop(plate, None)
        self.hypotheses[plate] = moved + [moved[0].blurred(misread, best.numbers, params)]

    def foot(self, plate: int, number: int) -> complex:
        hypothesis = self.hypotheses[plate][0]
        return hypothesis.feet[hypothesis.numbers.index(number)]

    def relocated(self, towers: list[Tower]) -> list[dict]:
        """The towers that are now estimated to stand elsewhere than the Structure says."""
        feet, least_mm = {}, self._params.resurvey_mm
        for hypotheses in self.hypotheses:
            feet.update(zip(hypotheses[0].numbers, hypotheses[0].feet))
        numbers = [tower.number for tower in towers if abs(feet[tower.number] - foot_of(tower)) >= least_mm]
        return [described(number, feet[number]) for number in numbers]

    def after(self, agreeing: list[Candidate], numbers: list[int]) -> "Work[TowerMap]":
        """The map once the first candidate's poles stand on the towers so numbered."""
        hypotheses, chosen = self.hypotheses[:], agreeing[0].sites
        for poles in ((0, 1),) if chosen[0].plate is chosen[1].plate else ((0,), (1,)):
            made = yield from updated(agreeing, poles, numbers, self._params)
            yield LONG if len(made) > 2 else SHORT
            hypotheses[self.plates.index(chosen[poles[0]].plate)] = self._merged(made)
        after = TowerMap(self.plates, self._params, hypotheses)
        for plate, listed in self.listed_sites.items():
            if hypotheses[plate] is self.hypotheses[plate]:
                after.listed_sites[plate] = listed
        return after

    def _plate_of(self, tower: Tower) -> int:
        return [plate.district for plate in self.plates].index(tower.district)

    def _pushed(self, hypothesis: Hypothesis, number: int, push: complex) -> Hypothesis:
        copy, k = hypothesis.copy(), hypothesis.numbers.index(number)
        copy.feet[k] += push
        copy.covariance[k][k] += self._params.pushed_mm2 + (self._params.push_sigma * abs(push)) ** 2
        return copy

    def _merged(self, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
        """Merge those that agree. They are changed in place, so they must be fresh copies."""
        kept = []
        for hypothesis in hypotheses:
            for other in kept:
                if other.resembles(hypothesis, self._params.hypothesis_same_mm2):
                    other.log_p += log(1 + exp(hypothesis.log_p - other.log_p))
                    break
            else:
                kept.append(hypothesis)
        return kept


def _with_only(hypothesis: Hypothesis, numbers: set[int]) -> Hypothesis:
    copy = hypothesis.copy()
    for index in range(len(copy.numbers) - 1, -1, -1):
        if copy.numbers[index] not in numbers:
            copy.drop(index)
    return copy


def _grams(number: int, standing: list[Denchuu]) -> float:
    poles_g = [g for each in standing for tower, g in zip(each.towers, each.grams) if tower.number == number]
    return 1 + sum(poles_g)
