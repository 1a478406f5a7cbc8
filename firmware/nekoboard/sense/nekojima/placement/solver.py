"""Solves one placement, from its load and the board as it was before."""

from nekoboard.games.nekojima.structure import Denchuu
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement import corrections, foil_feet, misplacement, one_plate, two_plates
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.evidence import Evidence
from nekoboard.sense.nekojima.placement.hand_cues.lean import squared_share
from nekoboard.sense.nekojima.placement.hand_cues.recorder import HandlingRecorder
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.piece_matcher import PieceMatcher, untaught
from nekoboard.sense.nekojima.placement.posterior import Posterior, posterior_of
from nekoboard.sense.nekojima.placement.settled_load import SettledLoad
from nekoboard.sense.nekojima.placement.sites import Site
from nekoboard.sense.nekojima.placement.tower_map import TowerMap, described, towers_of
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, VERY_LONG, Work


class Solver:
    """Its generators return the observations to journal. `after` and `pieces` apply once they are."""

    def __init__(
        self, matcher: PieceMatcher, before: TowerMap, standing: list[Denchuu], params: Params
    ) -> None:
        self.before = self.after = before
        self.standing = standing
        self.evidence: Evidence | None = None
        self.towers: list[int] = []
        self.pieces: dict[int, float] = {}
        self.leans: list[float] = []  # what its landings add to `HandLean`
        self.given = False  # whether a player gave its districts and levels
        self._matcher = matcher
        self._plates = before.plates
        self._params = params

    def gather(
        self, change: list, noise_g: list, recorder: HandlingRecorder | None, lean: float = 0.0
    ) -> "Work[None]":
        """Set `evidence`, unless no Denchuu weighs as much. The recorder is copied before the first yield."""
        matcher, params = self._matcher, self._params
        if not matcher.in_range(sum([load[0] for load in change])):
            return
        settled = SettledLoad(change, noise_g, self._plates, matcher, params)
        loads = settled.loads
        rows = {load.plate: recorder.rows(load.plate) for load in loads} if recorder else None
        strips_ff = recorder.strips_ff() if recorder else None
        yield VERY_LONG
        pieces = matcher.matches(settled.total_g, settled.variance_g2) or untaught(settled.total_g, params)
        yield LONG
        if len(loads) == 2 and all(two_plates.split_misfit_g(settled, piece, params) > 0 for piece in pieces):
            settled.join_across_seam()
        evidence = self.evidence = Evidence(settled, pieces, matcher.diameter_mm, params)
        for load in loads:
            evidence.sites.append((yield from self.before.sites(load.plate, self.standing, matcher)))
        if strips_ff:
            yield
            evidence.feet_log_p = foil_feet.log_ps(strips_ff, [load.plate for load in loads], params)
        if rows and settled.seam_plate is None:
            yield
            evidence.series = [PlateSeries(rows[load.plate], load, params, lean) for load in loads]
            if len(loads) == 1:
                yield from evidence.cues.read(evidence.series[0], params)

    def solve(self) -> "Work[list[dict]]":
        evidence = self.evidence
        if not evidence:
            return []
        yield SHORT
        posterior = yield from posterior_of((yield from _candidates(evidence, None)))
        sure = posterior.probability >= self._params.sure_probability
        call = {"type": "placed", "sure": sure, "rivals": posterior.rivals()}
        if len(evidence.settled.loads) == 1 and not evidence.cues.available:
            call["sure"] = False  # one pole in a steady hand would give the same load
        if self._matcher.taught and not (
            posterior.pieces() and self._matcher.is_usual(evidence.settled.total_g)
        ):
            call.update(sure=False, rivals=[{"poles": []}] + call["rivals"])
        if sure and len(evidence.series) == 2:
            for series, site in zip(evidence.series, posterior.agreeing[0].sites):
                yield SHORT
                self.leans += squared_share(series, site.below.grams, evidence.diameter_mm / 2, self._params)
        events = yield from self._conclude(posterior, call)
        yield SHORT
        question = misplacement.question(evidence, posterior.agreeing[0], self._plates)
        return events + [question] if question else events

    def solve_given(self, poles: list[dict], call: dict) -> "Work[list[dict]]":
        """Take districts and levels from a player, and the rest from the load if it is on those plates."""
        evidence, matcher, params, found, self.given = self.evidence, self._matcher, self._params, [], True
        districts = {pole["district"] for pole in poles}
        if evidence and districts == set(self._districts(evidence.settled)):
            evidence = yield from corrections.with_missed_towers(evidence, poles, matcher)
            yield LONG
            found = yield from _candidates(evidence, corrections.spots(poles))
            found = [each for each in found if corrections.allows(poles, each)]
        if not found:
            choices = {}
            for number, plate in enumerate(self._plates):
                if plate.district in districts:
                    choices[plate.district] = (yield from self.before.sites(number, self.standing, matcher))[
                        0
                    ]
            yield VERY_LONG
            piece = evidence.pieces[0] if evidence else untaught(matcher.usual_g, params, (0.5,))[0]
            found = [corrections.without_load(poles, choices, piece, matcher, params)]
        return (yield from self._conclude((yield from posterior_of(found)), call))

    def _conclude(self, posterior: Posterior, call: dict) -> "Work[list[dict]]":
        yield LONG
        best, towers = posterior.agreeing[0], towers_of(self.standing)
        self.towers = _tower_numbers(best.sites, max([tower.number for tower in towers] + [-1]) + 1)
        self.after = yield from self.before.after(posterior.agreeing, self.towers)
        yield LONG
        call["poles"] = [self._pole(best, k) for k in (0, 1)]
        self.pieces = posterior.pieces()
        if self.pieces:
            call["color"], call["piece"] = self._matcher.likeliest(self.pieces)
        yield LONG
        relocated = self.after.relocated([tower for tower in towers if tower.number not in self.towers])
        yield SHORT
        return [{"type": "surveyed", "towers": relocated}, call] if relocated else [call]

    def _pole(self, best: Candidate, k: int) -> dict:
        site, settled = best.sites[k], self.evidence.settled if self.evidence else None
        pole = described(self.towers[k], self.after.foot(self._plates.index(site.plate), self.towers[k]))
        if settled and self._districts(settled) == [site.plate.district for site in best.sites]:
            grams = settled.loads[k].grams
        else:
            share = 1 - best.piece.share if k else best.piece.share
            grams = share * (settled.total_g if settled else self._matcher.usual_g)
        pole.update(district=site.plate.district, level=site.level, grams=grams)
        return pole

    def _districts(self, settled: SettledLoad) -> list[str]:
        return [self._plates[load.plate].district for load in settled.loads]


def _candidates(evidence: Evidence, wanted: tuple | None) -> "Work[list[Candidate]]":
    return (two_plates if len(evidence.settled.loads) == 2 else one_plate).candidates(evidence, wanted)


def _tower_numbers(chosen: tuple[Site, Site], unused: int) -> list[int]:
    numbers = []
    for site in chosen:
        numbers.append(unused if site.index is None else site.hypothesis.numbers[site.index])
        unused += site.index is None
    return numbers
