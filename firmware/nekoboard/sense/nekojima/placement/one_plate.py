"""Candidates with both poles on one plate. The settled load gives their mean, and hand cues their span."""

from heapq import heappop, heappush

from micropython import const

from nekoboard.sense.nekojima.placement import spans
from nekoboard.sense.nekojima.placement.candidate import Candidate
from nekoboard.sense.nekojima.placement.evidence import Evidence
from nekoboard.sense.nekojima.placement.gating import Gate
from nekoboard.sense.nekojima.placement.pair_fit import PairFit, pair_fits
from nekoboard.sense.nekojima.placement.work import LONG, SHORT, Work

# These two bound the time that a crowded plate can take.
_ENOUGH_FITS = const(40)  # after which no further hypothesis is tried
_MOST_CANDIDATES = const(24)
_MOST_ENTRIES = const(1 << 16)  # more than a plate of 42 towers can give
_RANKS_PER_LOG_P = const(64)


def candidates(evidence: Evidence, wanted: tuple | None) -> "Work[list[Candidate]]":
    entries, ranks = yield from _ranked_fits(evidence, wanted)
    params, diameter_mm = evidence.params, evidence.diameter_mm
    found, least = [], float("-inf")
    for _ in range(min(len(entries), _MOST_CANDIDATES)):
        bound, fit, first, second = entries[heappop(ranks) % _MOST_ENTRIES]
        if bound < least:
            break
        yield
        (a, b), (aa, bb, _) = fit.pair.feet, fit.pair.covariances
        log_p = fit.log_p + first.hypothesis.log_p + first.log_density(a, aa, diameter_mm, params)
        log_p += second.log_density(b, bb, diameter_mm, params)
        least = max(least, log_p - params.prune_margin)
        if log_p > least:
            if fit.cues_log_p is None:
                yield
                yield from fit.apply_cues(evidence, first, second)
            found.append(fit.candidate(log_p, first, second))
    return found


def _ranked_fits(evidence: Evidence, wanted: tuple | None) -> "Work[tuple[list[tuple], list[int]]]":
    """Entries of (an upper bound on log_p before the cues, fit, both sites), and a heap that ranks them.

    A rank is an integer whose low bits are its entry's index, since floats and tuples are slow to compare.
    """
    cues, margin = evidence.cues, evidence.params.span_margin
    new_spans = [] if cues.steps else (yield from spans.likely(cues, evidence.diameter_mm / 2, margin))
    gate = Gate(evidence, max([span.cues_log_p for span in new_spans] or [0]), wanted)
    with_span = without_span = [(piece, None) for piece in evidence.pieces]
    if new_spans:
        yield LONG
        with_span = spans.with_pieces(new_spans, evidence.pieces, margin)
    # Hypotheses agree on most towers, so each pair of sites is fitted only once.
    cache: dict[tuple, list[PairFit]] = {}
    entries, ranks, fitted = [], [], 0
    for sites in evidence.sites[0]:
        if fitted > _ENOUGH_FITS:
            break
        yield
        faint = sites[0].hypothesis.log_p < -evidence.params.faint_hypothesis_margin
        for first, second in (yield from gate.pairs(sites)):
            fits = cache.get((first.key, second.key))
            if not fits:
                trials = with_span if first.index is None and second.index is None else without_span
                fits = cache[first.key, second.key] = yield from pair_fits(evidence, first, second, trials)
                fitted += len(fits)
            elif faint:
                continue
            yield SHORT
            prior_bound = first.hypothesis.log_p + first.max_log_density + second.max_log_density
            for fit in fits:
                bound = fit.log_p + prior_bound
                heappush(ranks, int(bound * -_RANKS_PER_LOG_P) * _MOST_ENTRIES + len(entries))
                entries.append((bound, fit, first, second))
    return entries, ranks
