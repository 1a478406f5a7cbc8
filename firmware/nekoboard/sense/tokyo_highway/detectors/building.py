"""A turn in the making: pillars stacked, and a road laid to them or to the table."""

from math import exp, log, pi, sqrt

from micropython import const

from nekoboard.games.tokyo_highway.geometry import distance_mm
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.sense import loads
from nekoboard.sense.task import Sliced
from nekoboard.sense.tokyo_highway import priors
from nekoboard.sense.tokyo_highway.deck import is_several
from nekoboard.sense.tokyo_highway.detectors import Evidence, Hypothesis, Inventory, Params, PointLoad, Result
from nekoboard.sense.tokyo_highway.detectors.costs import on_column_cost, place_cost, weight_cost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.games.tokyo_highway.types import Stacked

_ROADS_A_SLICE = const(8)


def stack(evidence: Evidence, inventory: Inventory, params: Params) -> "Result":
    deck, state, whole, before, was = (
        inventory.deck,
        inventory.state,
        evidence.whole,
        evidence.stack,
        evidence.stack_height,
    )
    yield
    point = deck.point_load(whole)
    height = max(round(point.grams / inventory.pillar_g), 0)
    if not height and state.stack:
        return _stack_gone(whole, state.stack, inventory, params)
    if not 0 < height <= params.max_height:
        return "the load is under half a pillar, or over `max_height` of them"
    gained_g = point.grams - (before.grams if before else 0)
    misfit = weight_cost(gained_g, height - was, 0, point.plates, inventory) + deck.point_cost(whole, point)
    yield
    misfit += place_cost(
        point, before, priors.MOVING if height == was else priors.STACKING, 0, inventory, params
    )
    if not before:
        misfit -= log(priors.of_site(state, point.x, point.y, params))
    yield
    prior = priors.of_stack(state, height, was, round(point.x), round(point.y), params)
    # What the other plates show is error, which would add up as the stack grows.
    left = [whole[at] if point.plates >> at // 3 & 1 else 0.0 for at in range(12)]
    return Hypothesis(prior, misfit, [_event("stacked", point, height, point.grams)], params, left)


def _stack_gone(left: list[float], stack: "Stacked", inventory: Inventory, params: Params) -> Hypothesis:
    """After a road was lifted, its column's weight and place are only as the rules have them."""
    deck, x, y, height = inventory.deck, stack["x_mm"], stack["y_mm"], stack["height"]
    plates = deck.plates_near(x, y, params.nudge_mm)
    slack_g_mm = height * inventory.pillar_g * params.nudge_mm
    misfit = weight_cost(
        PointLoad(left, plates).grams - height * inventory.pillar_g, -height, 0, plates, inventory
    )
    misfit += deck.residual_cost(left, plates) + deck.offset_cost(left, plates, x, y, slack_g_mm)
    gone = {"type": "stacked", "x_mm": 0, "y_mm": 0, "height": 0}
    return Hypothesis(params.stack_gone_prior, misfit + params.stack_gone_cost, [gone], params)


def hand_cost(evidence: Evidence, inventory: Inventory, params: Params, base: int | None) -> "Sliced[float]":
    """Of the change being only fingers, which rest on the stack and may have moved it, or steady the base."""
    deck, change = inventory.deck, evidence.change
    point = deck.point_load(evidence.whole)
    misfit = deck.point_cost(evidence.whole, point)
    yield
    misfit += place_cost(point, evidence.stack, priors.MOVING, 0, inventory, params)
    if base is not None:
        yield
        road = inventory.state.roads[base]
        misfit = min(misfit, on_column_cost(change, road.x, road.y, inventory, params))
    return params.resting_hand_cost + misfit


def road(evidence: Evidence, inventory: Inventory, params: Params, number: int) -> "Result":
    """From the column of road `number`. With half a road taken off there, the rest is the new column."""
    deck, state, before, was = inventory.deck, inventory.state, evidence.stack, evidence.stack_height
    base, half_g = state.roads[number], inventory.road_g / 2
    rest = deck.plus(evidence.whole, -half_g, base.x, base.y)
    point = deck.point_load(rest)
    yield
    under_base, slack_g_mm = deck.plates_near(base.x, base.y, params.nudge_mm), half_g * params.off_centre_mm
    point, grams, misfit = _two_ends(rest, point, under_base, base, slack_g_mm, inventory, params)
    height = round((grams - inventory.road_g) / inventory.pillar_g)
    yield
    if not max(was - 1, 1) <= height <= params.max_height or point.grams < half_g:
        return "what is left is lighter than the stack, or over `max_height` pillars"
    gained_g = grams - (before.grams if before else 0)
    misfit += weight_cost(gained_g, height - was, 1, point.plates | under_base, inventory)
    lopsided_mm = slack_g_mm / point.grams * (1.5 if under_base & point.plates else 1)
    misfit += place_cost(point, before, priors.LAYING, lopsided_mm, inventory, params)
    variance = deck.place_variance_mm2(point) + lopsided_mm**2
    if before:
        _draw_towards(point, variance, before, inventory, params)
    yield
    rise_mm = (height - base.height) * state.sizes.pillar_mm
    short_mm = state.sizes.span_mm - sqrt(distance_mm(base.x, base.y, point.x, point.y) ** 2 + rise_mm**2)
    variance += (state.sizes.diameter_mm / 4) ** 2 + (params.length_sigma * state.sizes.length_mm) ** 2
    reaches = max(exp(-min(short_mm * short_mm / (2 * variance), 40)), params.breach_prior / 10)
    prior = _prior_of_base(base, inventory, params)
    if deck.is_hidden(base.x, base.y):  # so its place and height are guesses
        reaches = 1
    else:
        prior *= priors.of_height(state, base, height, params)
    legal, prior = prior > params.breach_prior, prior * priors.of_laying(height, was, params)
    built = Hypothesis(
        prior, misfit - log(reaches), [dict(_event("road_built", point, height, grams), base=number)], params
    )
    built.legal = legal
    heavy = gained_g - (height - was) * inventory.pillar_g > (1 + params.heavy_share) * inventory.road_g
    built.doubtful = reaches < params.unusual_prior / 10  # such a road would fall, so it was misread
    built.unusual |= heavy
    return built


def road_to_blind_plate(evidence: Evidence, inventory: Inventory, params: Params, number: int) -> "Result":
    """Only the half that rests on the base shows. The new column's place and height are guesses."""
    deck, base, span_mm = inventory.deck, inventory.state.roads[number], inventory.state.sizes.span_mm
    x, y = deck.blind_middle()
    apart_mm, half_g = max(distance_mm(base.x, base.y, x, y), 1), inventory.road_g / 2
    x, y = base.x + (x - base.x) * span_mm / apart_mm, base.y + (y - base.y) * span_mm / apart_mm
    yield
    if deck.is_hidden(base.x, base.y) or not deck.is_hidden(x, y):
        return "no road from a working plate reaches a blind one from here"
    variance_g2 = deck.variance_g2(loads.ALL_PLATES) + (params.road_share_sigma * inventory.road_g) ** 2
    misfit = priors.normal_cost(evidence.gained_g - half_g, variance_g2)
    misfit += on_column_cost(evidence.change, base.x, base.y, inventory, params)
    event = {
        "type": "road_built",
        "x_mm": round(x),
        "y_mm": round(y),
        "height": base.height + 1,
        "base": number,
    }
    return Hypothesis(params.blind_road_prior, misfit, [event], params)


def exit_road(evidence: Evidence, inventory: Inventory, params: Params, number: int) -> "Result":
    """A road from the column of road `number` down to the table."""
    base = inventory.state.roads[number]
    found = yield from _to_the_table(base, evidence.change, 0, inventory, params)
    if isinstance(found, str):
        return found
    foot, misfit = found
    foot.x, foot.y = _foot_mm(base, foot, inventory)
    prior = _prior_of_base(base, inventory, params)
    prior *= params.exit_prior if base.height == 1 else params.breach_prior
    prior *= priors.of_timing(inventory.state, params)
    event = dict(_event("road_built", foot, 0, 2 * foot.grams), base=number)
    built = Hypothesis(prior, misfit, [event], params)
    built.unusual |= evidence.gained_g > (1 + params.heavy_share) * inventory.road_g
    return built


def entrance(evidence: Evidence, inventory: Inventory, params: Params, column: PointLoad) -> "Result":
    """A player's first road, from the table up to the new column."""
    found = yield from _to_the_table(
        column, evidence.change, params.nudge_mm * column.grams, inventory, params
    )
    if isinstance(found, str):
        return found
    (foot, misfit), grams = found, column.grams + evidence.gained_g
    if not foot.plates & column.plates:  # any nudge of the column then shows apart from the road
        column = PointLoad(evidence.whole, column.plates)
    event = dict(
        _event("road_built", column, evidence.stack_height, grams), foot_mm=_foot_mm(column, foot, inventory)
    )
    prior = params.road_prior if evidence.stack_height == 1 else params.breach_prior
    return Hypothesis(prior, misfit, [event], params)


def entrance_by_weight(
    evidence: Evidence, inventory: Inventory, params: Params, column: PointLoad
) -> "Result":
    """If the pillar was moved as the road was laid, only the road's weight can be trusted."""
    yield from ()
    laid = PointLoad(evidence.change, loads.ALL_PLATES)
    event = _event("road_built", column, evidence.stack_height, column.grams + laid.grams)
    misfit = weight_cost(laid.grams, 0, 1, laid.plates, inventory) + params.unchecked_moments_cost
    return Hypothesis(
        params.road_with_pillars_prior,
        misfit,
        [dict(event, foot_mm=_foot_mm(column, laid, inventory))],
        params,
    )


def bases(
    place: PointLoad, apart_mm: float, loaded: int, inventory: Inventory, params: Params
) -> "Sliced[list[int]]":
    """The columns worth trying: all about this far off, and any in reach that is a base point or `loaded`."""
    x, y, found, state = round(place.x), round(place.y), [], inventory.state
    nearest_mm2, furthest_mm2 = (
        round(apart_mm - params.base_search_mm) ** 2,
        round(apart_mm + params.base_search_mm) ** 2,
    )
    reach_mm2 = round(apart_mm + params.slide_mm) ** 2
    for number, each in enumerate(state.roads):
        if number % _ROADS_A_SLICE == _ROADS_A_SLICE - 1:
            yield
        square_mm2 = (each.x - x) * (each.x - x) + (each.y - y) * (each.y - y)
        in_reach = square_mm2 < reach_mm2 or inventory.deck.is_hidden(each.x, each.y)
        if not (each.height and in_reach):
            continue
        if nearest_mm2 < square_mm2 < furthest_mm2 or each.is_base_point():
            found.append(number)
        elif loaded and square_mm2 > nearest_mm2:
            yield
            if inventory.deck.plates_near(each.x, each.y, 0) & loaded:
                found.append(number)
    return found


def _draw_towards(
    column: PointLoad, variance_mm2: float, stack: PointLoad, inventory: Inventory, params: Params
) -> None:
    """Unless the stack was slid, its own weighing says where the column is, with no road to blur it."""
    nudge_mm2 = params.nudge_mm**2 + inventory.deck.place_variance_mm2(stack)
    dx, dy = stack.x - column.x, stack.y - column.y
    if dx * dx + dy * dy < params.slid_sigmas**2 * (variance_mm2 + nudge_mm2):
        share = variance_mm2 / (variance_mm2 + nudge_mm2)
        column.x, column.y = column.x + share * dx, column.y + share * dy


def _prior_of_base(base: Road, inventory: Inventory, params: Params) -> float:
    """A turn that is played wholly on a blind plate goes unseen, so the other player seems to play twice."""
    state, deck = inventory.state, inventory.deck
    if deck.blind and base.seat != state.turn and base.is_base_point():
        return params.blind_road_prior
    return priors.of_base(state, base, params)


def _to_the_table(
    top: "Road | PointLoad", change: list[float], nudge_g_mm: float, inventory: Inventory, params: Params
) -> "Sliced[tuple[PointLoad, float] | str]":
    """The foot of a road that comes down from this column, and its misfit."""
    deck, half_g, ramp_mm, x, y = (
        inventory.deck,
        inventory.road_g / 2,
        inventory.state.sizes.ramp_mm,
        top.x,
        top.y,
    )
    rest = deck.plus(change, -half_g, x, y)
    foot = deck.point_load(rest)
    yield
    if not half_g / 2 < loads.total_g(rest) < 2 * half_g:
        return "the load away from the column is not about half a road"
    under_top, slack_g_mm = (
        deck.plates_near(x, y, params.nudge_mm),
        half_g * params.off_centre_mm + nudge_g_mm,
    )
    foot, grams, misfit = _two_ends(rest, foot, under_top, top, slack_g_mm, inventory, params)
    yield
    if foot.grams < half_g / 2:
        return "no one place bears a quarter of a road"
    misfit += weight_cost(grams, 0, 1, foot.plates | under_top, inventory)
    variance = deck.place_variance_mm2(foot) + (slack_g_mm / half_g) ** 2
    if (
        not under_top & ~foot.plates
    ):  # on one plate, the weighed road locates its far end better than the taught one
        stretch = 2 * foot.grams / grams
        foot.x, foot.y = x + stretch * (foot.x - x), y + stretch * (foot.y - y)
    misfit += priors.normal_cost(distance_mm(x, y, foot.x, foot.y) - ramp_mm, variance)
    return foot, misfit + log(2 * pi * ramp_mm * half_g * half_g)


def _two_ends(
    rest: list[float],
    end: PointLoad,
    under_base: int,
    base: "Road | PointLoad",
    slack_g_mm: float,
    inventory: Inventory,
    params: Params,
) -> tuple[PointLoad, float, float]:
    """With half a road taken off the base, the rest should be at `end`. Returns that, the weight and misfit.

    A base astride a seam divides the road's end by where that bears, which is not known. The sum holds.
    """
    deck, apart, shared = inventory.deck, under_base & ~end.plates, under_base & end.plates
    seam_g = params.seam_share_sigma * inventory.road_g if shared and is_several(under_base) else 0
    left_g = PointLoad(rest, apart).grams
    grams = end.grams + left_g + inventory.road_g / 2
    misfit = deck.point_cost(rest, end, apart, is_several(shared) * seam_g * inventory.state.sizes.span_mm)
    if apart:
        misfit += deck.offset_cost(rest, apart, base.x, base.y, slack_g_mm)
        variance_g2 = deck.variance_g2(apart) + (params.road_share_sigma * inventory.road_g) ** 2
        misfit += left_g**2 / (2 * (variance_g2 + seam_g**2))
    return PointLoad(rest, end.plates | apart) if seam_g else end, grams, misfit


def _event(kind: str, point: PointLoad, height: int, grams: float) -> dict:
    return {
        "type": kind,
        "x_mm": round(point.x),
        "y_mm": round(point.y),
        "height": height,
        "mg": round(1000 * grams),
    }


def _foot_mm(column: "Road | PointLoad", towards: PointLoad, inventory: Inventory) -> list[int]:
    """The scales give a road's direction far better than its length, which is known anyway."""
    stretch = inventory.state.sizes.ramp_mm / max(distance_mm(column.x, column.y, towards.x, towards.y), 1)
    return [
        round(column.x + stretch * (towards.x - column.x)),
        round(column.y + stretch * (towards.y - column.y)),
    ]
