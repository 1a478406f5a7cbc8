"""Fits the positions of two poles on one plate, given the piece and both sites."""

from math import log, sqrt

from nekoboard.sense.nekojima.placement import cord
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.evidence import Evidence, rise_mm
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.hypothesis import FootPair
from nekoboard.sense.nekojima.placement.likelihood import probability_positive
from nekoboard.sense.nekojima.placement.piece_matcher import Piece
from nekoboard.sense.nekojima.placement.sites import Site
from nekoboard.sense.nekojima.placement.spans import Span
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, Work


def pair_fits(evidence: Evidence, first: Site, second: Site, trials: list) -> "Work[list[PairFit]]":
    """One for each (piece, span or None), fitted to the settled load and to where the poles landed."""
    load, steps, params = evidence.settled.loads[0], evidence.cues.steps, evidence.params
    i, j, span_mm = first.index, second.index, params.usual_span_mm
    covariance = 0.0 if i is None or j is None else first.hypothesis.covariance[i][j]
    prior = first.foot, second.foot, first.variance, second.variance, covariance
    sites_log_p = first.log_p + second.log_p + evidence.feet_log_p[0][(i is None) + (j is None)]
    least_mm2 = load.centre_mm2 + (span_mm * evidence.settled.stray_g / load.grams) ** 2
    landings = [
        (1 - pole, pole, steps.seen[pole], steps.seen_mm2(pole, site.below.grams, evidence.diameter_mm / 2))
        for pole, site in enumerate((first, second))
        if steps
    ]
    fits = []
    for piece, span in trials:
        yield SHORT if len(fits) % 3 else None  # each takes a little longer than SHORT
        share, rest, sigma_mm = piece.share, 1 - piece.share, span_mm * piece.share_sigma
        offset_mm2 = share * share * first.offset_mm2 + rest * rest * second.offset_mm2
        measurements = [(share, rest, load.centre, least_mm2 + offset_mm2 + sigma_mm**2)] + landings
        log_p = sites_log_p + piece.log_p
        if span:
            measurements.append((-1, 1, span.span, span.variance))
            log_p += span.log_area
        pair = FootPair(prior, measurements, params)
        fits.append(PairFit(piece, pair, span, log_p + pair.log_p))
    return fits


class PairFit:
    def __init__(self, piece: Piece, pair: FootPair, span: Span | None, log_p: float) -> None:
        self.piece = piece
        self.pair = pair
        self.log_p = log_p
        self.cues_log_p: float | None = None  # slow, so computed only for promising fits
        self._span = span

    def apply_cues(self, evidence: Evidence, first: Site, second: Site) -> "Work[None]":
        piece, pair, cues, params = self.piece, self.pair, evidence.cues, evidence.params
        below, (aa, bb, ab) = (first.below, second.below), pair.covariances
        span_mm2 = max(aa + bb - 2 * ab, 0)
        stance = Stance(piece.share, (below[0].grams, below[1].grams), evidence.diameter_mm / 2)
        stance.set_span(pair.feet[1] - pair.feet[0], span_mm2)
        log_p = self._span.cues_log_p if self._span else cues.log_p(stance)
        yield LONG
        log_p += cues.release.log_p(stance, params) if cues.release else 0
        rise = rise_mm(piece, first, second)
        log_p += cord.span_log_p(piece.cord_mm, stance.span_mm, span_mm2, rise, params)
        spare_mm = stance.span_mm - params.closest_span * evidence.diameter_mm
        log_p += log(params.cramped_probability + probability_positive(spare_mm, sqrt(span_mm2) + 1))
        if cues.wobble:
            grams, heights_mm = evidence.settled.total_g, piece.heights_mm
            one = (below[0].grams + piece.share * grams, below[0].height_mm + heights_mm[0])
            other = (below[1].grams + (1 - piece.share) * grams, below[1].height_mm + heights_mm[1])
            log_p += cues.wobble.log_p((one, other), params)
        self.cues_log_p = log_p

    def candidate(self, log_p: float, first: Site, second: Site) -> Candidate:
        pair, log_p = self.pair, log_p + (self.cues_log_p or 0)
        return Candidate(
            log_p, self.piece, (first, second), pair.feet, pair.covariances[:2], pair.measurements
        )
