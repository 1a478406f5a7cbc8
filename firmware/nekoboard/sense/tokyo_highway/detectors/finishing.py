"""What is done to the newest road: cars set or lifted, its column slid, or all of it taken back."""

from math import log, pi, sqrt

from nekoboard.games.tokyo_highway.geometry import distance_mm
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.sense import loads
from nekoboard.sense.tokyo_highway import priors
from nekoboard.sense.tokyo_highway.detectors import Evidence, Hypothesis, Inventory, Params, PointLoad, Result
from nekoboard.sense.tokyo_highway.detectors.costs import on_column_cost, place_cost, weight_cost


def cars(evidence: Evidence, inventory: Inventory, params: Params, road: Road) -> "Result":
    """A car is shared between the road's ends, so that it seems to stand on the line between them."""
    deck, change, car_g = inventory.deck, evidence.change, inventory.car_g
    if abs(evidence.gained_g) <= car_g / 2:
        return "the total changed by under half a car"
    error_mm = params.off_centre_mm if road.height and road.base is not None else params.foot_error_mm
    near, far = deck.plates_near(road.x0, road.y0, error_mm), deck.plates_near(road.x, road.y, error_mm)
    point = PointLoad(change, near | far)
    count = round(point.grams / car_g)
    yield
    if not count or not -len(road.cars_along) <= count <= max(road.cars_owed(), 1):
        return "the newest road's plates changed by no car, or by more than it has or is owed"
    dx, dy = road.x - road.x0, road.y - road.y0
    length_mm = max(sqrt(dx * dx + dy * dy), 1)
    along = min(max(((point.x - road.x0) * dx + (point.y - road.y0) * dy) / length_mm**2, 0.05), 0.95)
    aside_mm = distance_mm(road.x0 + along * dx, road.y0 + along * dy, point.x, point.y)
    if not (dx or dy):  # an entrance that the players entered may lie in any direction
        aside_mm, length_mm = 0, 1000
    variance = abs(count) * (inventory.weight_sigma * car_g) ** 2 + deck.variance_g2(point.plates)
    misfit = priors.normal_cost(point.grams - count * car_g, variance) + deck.residual_cost(
        change, point.plates
    )
    misfit += priors.normal_cost(aside_mm, error_mm**2 + deck.place_variance_mm2(point))
    misfit += log(length_mm * point.grams**2)
    yield
    if not near & far:
        misfit += deck.offset_cost(change, near, road.x0, road.y0, abs(point.grams) * error_mm)
        misfit += deck.offset_cost(change, far, road.x, road.y, abs(point.grams) * error_mm)
    if count < 0:
        prior = params.mending_prior if road.breach else params.lift_prior
        return Hypothesis(prior, misfit, [{"type": "car_lifted"}] * -count, params)
    prior = params.car_prior if count == 1 else params.cars_together_prior
    car = {"type": "car_set", "along_percent": round(100 * along), "mg": round(1000 * point.grams / count)}
    placed = Hypothesis(prior if road.cars_owed() else params.breach_prior, misfit, [car] * count, params)
    placed.unusual |= point.grams > (count + params.heavy_share) * car_g + sqrt(
        deck.variance_g2(point.plates)
    )
    return placed


def car_by_weight(evidence: Evidence, inventory: Inventory, params: Params, road: Road) -> "Result":
    """A gust can hide where a car went. Left unexplained, it would spoil the moves after it."""
    yield from ()
    car_g = inventory.car_g
    if not (road.cars_owed() and car_g / 4 < evidence.gained_g < 2 * car_g):
        return "no car is owed, or the gain is nothing like one"
    misfit = priors.normal_cost(evidence.gained_g - car_g, (params.heavy_share * car_g) ** 2)
    car = {"type": "car_set", "along_percent": 50}
    placed = Hypothesis(params.car_prior, misfit + params.poor_cost, [car], params)
    placed.unusual = True
    return placed


def car_half_seen(evidence: Evidence, inventory: Inventory, params: Params, road: Road) -> "Result":
    """With one end of the road on a blind plate, the other end bears any part of a car."""
    yield from ()
    deck = inventory.deck
    x, y = (road.x, road.y) if deck.is_hidden(road.x0, road.y0) else (road.x0, road.y0)
    if not (road.cars_owed() and 0 < evidence.gained_g < inventory.car_g):
        return "no car is owed, or the gain is no part of one"
    misfit = on_column_cost(evidence.change, x, y, inventory, params)
    return Hypothesis(params.car_prior, misfit, [{"type": "car_set", "along_percent": 50}], params)


def column_slid(evidence: Evidence, inventory: Inventory, params: Params, road: Road) -> "Result":
    """T3 lets a player slide the new column until the opponent builds."""
    if abs(evidence.gained_g) > inventory.car_g / 2 or not road.height:
        return "the total changed by half a car, or the newest road has no column"
    deck = inventory.deck
    column = deck.plus(loads.zero(), road.height * inventory.pillar_g + inventory.road_g / 2, road.x, road.y)
    whole, before = loads.plus(column, evidence.change), deck.point_load(column)
    yield
    point = deck.point_load(whole)
    if point.grams < inventory.pillar_g:
        return "no plate would bear a whole pillar of it"
    misfit = weight_cost(point.grams - before.grams, 0, 0, point.plates, inventory) + deck.point_cost(
        whole, point
    )
    misfit += place_cost(point, before, priors.LAYING, 0, inventory, params)
    adjusted = {"type": "adjusted", "x_mm": round(point.x), "y_mm": round(point.y)}
    return Hypothesis(
        params.mending_prior if road.breach else params.adjust_prior, misfit, [adjusted], params
    )


def column_moved(evidence: Evidence, inventory: Inventory, params: Params) -> "Result":
    """T3 forbids moving an accepted column. That changes only a plate's moments, so any may be it."""
    deck, state, change = inventory.deck, inventory.state, evidence.load
    if "moved" in state.given_up:
        return "the table is too unsteady"
    if loads.greatest_g(change) > inventory.car_g / 2:
        return (yield from _moved_across_a_seam(evidence, inventory, params))
    plate = max(loads.PLATES, key=lambda each: deck.lean_g_mm(change, each))
    lean_g_mm, mask, free = deck.lean_g_mm(change, plate), 1 << plate, state.open_road()
    yield
    if lean_g_mm < max(params.moved_g_mm, params.moved_sigmas * deck.lean_sigma_g_mm(plate)):
        return "no plate's moments changed by `moved_g_mm` and `moved_sigmas`"
    in_hand = [(free.x, free.y), (free.x0, free.y0)][: 2 if free.cars_along else 1] if free else []
    in_hand += [(evidence.stack.x, evidence.stack.y)] if evidence.stack else []
    if any(deck.plates_near(x, y, params.off_centre_mm) & mask for x, y in in_hand):
        return "that plate bears pieces that may still be moved"
    yield
    if not any(road.accepted and deck.plates_near(road.x, road.y, 0) & mask for road in state.roads[::-1]):
        return "no accepted column stands on that plate"
    misfit = deck.residual_cost(change, mask) + priors.normal_cost(change[3 * plate], deck.variance_g2(mask))
    breach = {"type": "violation", "rule": "moved", "seat": state.at_work()}
    return Hypothesis(params.breach_prior, misfit + log(2 * pi * lean_g_mm**2), [breach], params)


def _moved_across_a_seam(evidence: Evidence, inventory: Inventory, params: Params) -> "Result":
    """One plate loses a weight from where an accepted column stood, and the next gains it close by."""
    deck, state, change = inventory.deck, inventory.state, evidence.load
    if evidence.stack or abs(loads.total_g(change)) > inventory.car_g / 2:
        return "a plate's force changed by half a car, and so did the total, or a stack stands"
    by_gain = sorted(loads.PLATES, key=lambda plate: change[3 * plate])
    left, came = PointLoad(change, 1 << by_gain[0]), PointLoad(change, 1 << by_gain[-1])
    x, y = round(left.x), round(left.y)
    yield
    columns = [(abs(road.x - x) + abs(road.y - y), n) for n, road in enumerate(state.roads) if road.height]
    column = state.roads[min(columns)[1]] if columns else None
    if not (column and column.accepted) or distance_mm(x, y, came.x, came.y) > params.slide_mm:
        return "the weight that crossed a seam is no accepted column's"
    yield
    both, variance_mm2 = left.plates | came.plates, deck.place_variance_mm2(left) + params.off_centre_mm**2
    misfit = deck.residual_cost(change, both) + log(pi * (params.slide_mm * left.grams) ** 2)
    misfit += priors.normal_cost(left.grams + came.grams, deck.variance_g2(both))
    misfit += distance_mm(x, y, column.x, column.y) ** 2 / (2 * variance_mm2)
    breach = {"type": "violation", "rule": "moved", "seat": state.at_work()}
    return Hypothesis(params.breach_prior, misfit, [breach], params)


def road_lifted(evidence: Evidence, inventory: Inventory, params: Params, road: Road) -> "Result":
    """The road and its cars come off, and perhaps some of its column."""
    deck, pillar_g, half_g = inventory.deck, inventory.pillar_g, inventory.road_g / 2
    if evidence.gained_g >= -half_g:
        return "the board did not lose half a road"
    far_g = inventory.car_g * sum(road.cars_along) / 100
    rest = deck.plus(
        evidence.change, half_g + inventory.car_g * len(road.cars_along) - far_g, road.x0, road.y0
    )
    rest = deck.plus(rest, half_g + far_g + road.height * pillar_g, road.x, road.y)
    yield
    error_mm = params.foot_error_mm
    plates = deck.plates_under(road, error_mm)
    left = PointLoad(rest, plates)
    height = min(max(round(left.grams / pillar_g), 0), road.height)
    pieces = 1 + len(road.cars_along) + road.height - height
    yield
    variance = pieces * (inventory.weight_sigma * pillar_g) ** 2 + deck.variance_g2(plates)
    misfit = priors.normal_cost(left.grams - height * pillar_g, variance) + deck.residual_cost(rest, plates)
    slack_g_mm = (pieces + height) * pillar_g * params.off_centre_mm
    misfit += deck.offset_cost(rest, plates, road.x, road.y, slack_g_mm) + log(2 * pi * slack_g_mm**2)
    events = [{"type": "road_lifted"}, {"type": "stacked", "x_mm": road.x, "y_mm": road.y, "height": height}]
    stack = deck.plus(loads.zero(), height * pillar_g, road.x, road.y) if height else None
    return Hypothesis(
        params.mending_prior if road.breach else params.lift_prior, misfit, events, params, stack
    )
