"""Candidates with one pole on each of two plates. Each plate locates its pole, but for the cord's pull."""

from math import sqrt

from micropython import const

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement import cord
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.evidence import Evidence, rise_mm
from nekoboard.sense.nekojima.placement.hand_cues import wobble
from nekoboard.sense.nekojima.placement.likelihood import log_t, log_t_ellipse
from nekoboard.sense.nekojima.placement.piece_matcher import Piece
from nekoboard.sense.nekojima.placement.settled_load import SettledLoad
from nekoboard.sense.nekojima.placement.sites import Site
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, Work

_SITES_KEPT = const(5)


def split_misfit_g(settled: SettledLoad, piece: Piece, params: Params) -> float:
    """The error in how the weight divides between the plates, beyond what the cord could explain."""
    share_error_g = params.share_error_sigmas * piece.share_sigma * settled.total_g
    return abs(_excess_g(settled, piece)) - params.cord_max_shift_g - abs(settled.stray_g) - share_error_g


class _PoleFit:
    """One pole on one site. `log_p` has the terms that do not depend on the other pole."""

    def __init__(
        self, evidence: Evidence, pole: int, site: Site, piece: Piece, pull_g: float, towards: complex
    ) -> None:
        load, params = evidence.settled.loads[pole], evidence.params
        self.site = site
        self.top_mm = site.below.height_mm + piece.heights_mm[pole]
        self._pole = pole
        self._towards = towards
        self._centre = load.centre
        self._mm_per_g = self.top_mm / load.grams
        self._across = load.centre_mm2 + site.offset_mm2 + (params.cord_swing_g * self._mm_per_g) ** 2
        if evidence.lean:
            lean_mm = evidence.lean * evidence.diameter_mm / 2 * (1 + site.below.grams / load.grams)
            self._across += lean_mm * lean_mm
        located, self.foot, variance, _ = self.locate(pull_g, params.cord_rough_force_sigma, params)
        self.log_p = site.hypothesis.log_p + site.log_p + evidence.feet_log_p[pole][site.index is None]
        self.log_p += site.log_density(self.foot, variance, evidence.diameter_mm, params)
        self.rough_log_p = self.log_p + located

    def locate(self, pull_g: float, sigma: float, params: Params) -> tuple[float, complex, float, tuple]:
        """(log_p, foot, its variance, measurement), given a pull that shifts the load towards the cord."""
        site, mm_per_g, across = self.site, self._mm_per_g, self._across
        seen = self._centre - self._towards * (pull_g * mm_per_g)
        along = across + ((sigma * pull_g) ** 2 + params.cord_stiffness_g2) * mm_per_g * mm_per_g
        error, seen_mm2, prior = seen - site.foot, (along + across) / 2, site.variance
        log_p = log_t_ellipse(error / self._towards, along + prior, across + prior, params.student_t_dof)
        gain = prior / (prior + seen_mm2)
        return log_p, site.foot + gain * error, gain * seen_mm2, (1 - self._pole, self._pole, seen, seen_mm2)


def candidates(evidence: Evidence, wanted: tuple | None) -> "Work[list[Candidate]]":
    settled, params = evidence.settled, evidence.params
    misfits = sorted([(split_misfit_g(settled, piece, params), k) for k, piece in enumerate(evidence.pieces)])
    pieces = [evidence.pieces[k] for misfit_g, k in misfits if misfit_g <= max(misfits[0][0], 0)]
    firsts = yield from _pole_fits(evidence, 0, pieces[0], wanted)
    seconds = yield from _pole_fits(evidence, 1, pieces[0], wanted)
    found, least = [], firsts[0].rough_log_p + seconds[0].rough_log_p - params.prune_margin
    for a in firsts:
        for b in seconds:
            if a.rough_log_p + b.rough_log_p < least:
                break
            for piece in pieces:
                yield LONG
                found.append(_candidate(settled, piece, a, b, params))
    return found


def _excess_g(settled: SettledLoad, piece: Piece) -> float:
    return settled.loads[0].grams + settled.stray_g / 2 - piece.share * settled.total_g


def _candidate(settled: SettledLoad, piece: Piece, a: _PoleFit, b: _PoleFit, params: Params) -> Candidate:
    span_mm, rise, sigma = abs(a.foot - b.foot), rise_mm(piece, a.site, b.site), params.cord_force_sigma
    pull_g, shift_g = cord.forces_g(piece.cord_mm, span_mm, rise, params)
    variance = settled.variance_g2 / 4 + params.cord_sharing_g2 + (sigma * shift_g) ** 2
    variance += (piece.share_sigma * settled.total_g) ** 2 + (settled.stray_g / 2) ** 2
    log_p = piece.log_p + log_t(_excess_g(settled, piece) - shift_g, variance, params.student_t_dof)
    log_p += cord.span_log_p(piece.cord_mm, span_mm, 0, rise, params)
    located_a, foot_a, mm2_a, seen_a = a.locate(pull_g, sigma, params)
    located_b, foot_b, mm2_b, seen_b = b.locate(pull_g, sigma, params)
    log_p += a.log_p + located_a + b.log_p + located_b
    return Candidate(log_p, piece, (a.site, b.site), (foot_a, foot_b), (mm2_a, mm2_b), [seen_a, seen_b])


def _pole_fits(evidence: Evidence, pole: int, piece: Piece, wanted: tuple | None) -> "Work[list[_PoleFit]]":
    """The likeliest few for one pole, best first."""
    yield SHORT
    load, params = evidence.settled.loads[pole], evidence.params
    span = evidence.settled.loads[1 - pole].centre - load.centre or 1
    pull_g, towards = cord.forces_g(piece.cord_mm, abs(span), 0, params)[0], span / abs(span)
    fits = []
    for sites in evidence.sites[pole]:
        yield SHORT
        for site in sites:
            if wanted:
                if (site.plate.district, site.level) not in wanted:
                    continue
            elif site.index is not None and not (
                evidence.lean or _within_reach(site, load.centre, load.grams, params)
            ):
                continue
            yield LONG
            fits.append(_PoleFit(evidence, pole, site, piece, pull_g, towards))
    yield SHORT
    fits.sort(key=lambda fit: -fit.rough_log_p)
    fits = [fit for fit in fits[:_SITES_KEPT] if fit.rough_log_p > fits[0].rough_log_p - params.prune_margin]
    if any(fit.site.level != fits[0].site.level for fit in fits):
        yield LONG
        rocking = wobble.read(evidence.series[pole], params) if evidence.series else None
        if rocking:
            for fit in fits:
                yield SHORT
                fit.log_p += rocking.log_p(((fit.site.below.grams + load.grams, fit.top_mm),), params)
    return fits


def _within_reach(tower: Site, centre: complex, grams: float, params: Params) -> bool:
    pulled_mm = params.cord_max_pull_g * (tower.below.height_mm + params.tallest_pole_mm) / grams
    sigma_mm = sqrt(tower.variance + tower.offset_mm2)
    return abs(centre - tower.foot) < pulled_mm + params.gate_pull_sigmas * sigma_mm
