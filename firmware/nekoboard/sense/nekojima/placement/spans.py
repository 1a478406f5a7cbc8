"""Searches for the spans that the hand cues allow, when the two poles did not land separately."""

from cmath import rect
from heapq import heapify, heappop
from math import log, pi

from micropython import const

from nekoboard.sense.nekojima.placement.hand_cues.cues import HandCues
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.likelihood import bounded_exp
from nekoboard.sense.nekojima.placement.piece_matcher import Piece
from nekoboard.sense.nekojima.placement.work import LONG, Work

# The search grid: a fan of directions about the sway's axis, as (angle, width) in radians, at a middle
# length; and then, in the fan's mean direction, lengths whose logarithms are evenly spaced.
_FAN_MIDDLE_WIDTH = const(0.3)
_FAN = ((0.35, 0.45), (-0.35, 0.45), (1.0, 0.97), (-1.0, 0.97))
_LOG_LENGTH_STEP = const(0.4)
_LENGTHS_MM = (40, 60, 90, 134)
_MIDDLE_MM = const(60)
_MOST_TRIALS = const(8)


class Span:
    """From the first new pole to the second. It represents all the spans in an area about it."""

    def __init__(self, span: complex, variance: float, area_mm2: float, cues_log_p: float) -> None:
        self.span = span
        self.variance = variance
        self.log_area = log(area_mm2)
        self.cues_log_p = cues_log_p  # for poles of equal weight


def likely(cues: HandCues, radius_mm: float, margin: float) -> "Work[list[Span]]":
    yield LONG
    stance = Stance(0.5, (0, 0), radius_mm)

    def log_p(span: complex) -> float:
        stance.set_span(span, 0)
        return cues.log_p(stance)

    # If the cues cannot tell the poles apart, the opposite direction is this one with the piece reversed.
    sides = []
    for side in (cues.axis, -cues.axis)[: 1 + cues.ordered]:
        sides.append((log_p(_MIDDLE_MM * side), side))
        yield
    spans = []
    for on_axis, side in sides:
        if on_axis < max(sides[0][0], sides[-1][0]) - margin:
            continue
        weight, mean = _FAN_MIDDLE_WIDTH, _FAN_MIDDLE_WIDTH * side
        for angle, width in _FAN:
            direction = side * rect(1, angle)
            part = width * bounded_exp(log_p(_MIDDLE_MM * direction) - on_axis)
            weight, mean = weight + part, mean + part * direction
            yield
        direction, scatter, by_length = mean / abs(mean), 1 - abs(mean) / weight, {}
        for length_mm in _LENGTHS_MM:
            by_length[length_mm] = log_p(length_mm * direction)
            yield
        # The fan's whole weight, as so many radians at the likelihood of its mean direction.
        radians = min(weight * bounded_exp(on_axis - by_length[_MIDDLE_MM]), pi) * 2 / len(sides)
        variance, area = scatter + _LOG_LENGTH_STEP**2 / 10, radians * _LOG_LENGTH_STEP  # at unit length
        spans += [Span(mm * direction, variance * mm**2, area * mm**2, by_length[mm]) for mm in _LENGTHS_MM]
    return spans


def with_pieces(spans: list[Span], pieces: list[Piece], margin: float) -> list[tuple[Piece, Span]]:
    """The likeliest few combinations of one of these pieces and one of these spans."""
    log_ps = [span.cues_log_p + span.log_area for span in spans]
    least = max(log_ps) + max([piece.log_p for piece in pieces]) - margin
    ranked = [
        (-log_p - piece.log_p, i, j)
        for i, piece in enumerate(pieces)
        for j, log_p in enumerate(log_ps)
        if log_p + piece.log_p > least
    ]
    heapify(ranked)
    likeliest = [heappop(ranked) for _ in range(min(len(ranked), _MOST_TRIALS))]
    return [(pieces[i], spans[j]) for _, i, j in likeliest]
