"""How people build, as probabilities."""

from math import exp, log, pi

from nekoboard.games.tokyo_highway.geometry import distance_mm
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import State
from nekoboard.sense.tokyo_highway.params import Params

STACKING, MOVING, LAYING = range(3)  # what the hand was doing as a stack shifted


def normal_cost(error: float, variance: float) -> float:
    return (error * error / variance + log(2 * pi * variance)) / 2


def anywhere_per_mm2(params: Params) -> float:
    return 1 / (pi * params.reach_mm * params.reach_mm)


def shift_cost(action: int, square_mm2: float, variance_mm2: float, params: Params) -> float:
    """Of a stack's shift of this length squared, measured with this variance along each axis."""
    nudge, nudge_mm, slide, slide_mm = (
        (
            params.stacking_nudge_prior,
            params.nudge_sigma_mm,
            params.stacking_slide_prior,
            params.slide_sigma_mm,
        ),
        (params.moving_nudge_prior, params.nudge_sigma_mm, params.moving_slide_prior, params.slide_sigma_mm),
        (params.laying_nudge_prior, params.nudge_mm, params.laying_slide_prior, params.laying_slide_sigma_mm),
    )[action]
    density = anywhere_per_mm2(params) / 100
    for share, sigma_mm in ((1 - nudge - slide, params.still_sigma_mm), (nudge, nudge_mm), (slide, slide_mm)):
        variance = variance_mm2 + sigma_mm * sigma_mm
        density += share * exp(-min(square_mm2 / (2 * variance), 40)) / (2 * pi * variance)
    return -log(density)


def of_stack(state: State, height: int, was: int, x: int, y: int, params: Params) -> float:
    """That a stack grows from one height to another, here."""
    added = height - was
    prior = params.stack_grows_prior if added < 4 else params.stack_grows_much_prior
    if added < 0:
        prior = params.stack_shrinks_prior
    if added > 0 and height > max(state.heights(state.turn) + [0]):
        prior *= params.stack_too_high_ratio
    if not was:
        prior *= of_timing(state, params)
    within_mm = round(state.sizes.diameter_mm / 2)
    for column in state.roads:
        if abs(column.x - x) < within_mm and abs(column.y - y) < within_mm and column.height:
            return prior * params.stack_on_column_ratio
    return prior


def of_timing(state: State, params: Params) -> float:
    """That a turn begins now."""
    road = state.open_road()
    return params.too_soon_ratio if road and (road.cars_owed() or road.breach) else 1


def of_laying(height: int, was: int, params: Params) -> float:
    """That a road is laid with no rest since the stack was of that other height."""
    if height == was:
        return params.road_prior
    prior = params.road_with_pillars_prior if was else params.road_at_once_prior
    return prior if height - was < 4 else prior * params.stack_grows_much_prior


def of_site(state: State, x: float, y: float, params: Params) -> float:
    """Against anywhere at all: most stacks are begun near where their road will reach."""
    for number in state.base_points(state.turn):
        base = state.roads[number]
        if abs(distance_mm(base.x, base.y, x, y) - state.sizes.span_mm) < state.sizes.span_mm / 3:
            return params.stack_in_reach_ratio
    return 1 if state.opening() else params.stack_elsewhere_ratio


def of_base(state: State, base: Road, params: Params) -> float:
    seems_stranded = state.stranded_at[base.seat] is not None
    if base.seat != state.turn and not seems_stranded:
        return params.breach_prior / (1 if base.is_base_point() else 20)
    if base.is_base_point():
        return 1
    if base.height == 1:
        return params.breach_prior
    # A player who seems stranded and builds on most likely has a junction.
    return params.junction_prior if seems_stranded else params.untold_junction_prior


def of_height(state: State, base: Road, height: int, params: Params) -> float:
    if abs(height - base.height) == 1:
        return 1
    may_be_junction = state.stocks[base.seat]["junctions"] and height >= state.lowest_junction()
    return params.junction_prior if may_be_junction else params.breach_prior
