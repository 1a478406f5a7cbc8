"""Runs every detector that could apply to a load, and ranks their hypotheses."""

from math import exp

from nekoboard.sense import loads
from nekoboard.sense.task import Sliced, Tried
from nekoboard.sense.tokyo_highway.deck import plates_over
from nekoboard.sense.tokyo_highway.detectors import (
    Evidence,
    Hypothesis,
    Inventory,
    Params,
    PointLoad,
    building,
    finishing,
)

_MAX_RIVALS = 3


def hypotheses(
    evidence: Evidence, fingers: list[tuple[int, int]], inventory: Inventory, params: Params, tried: "Tried"
) -> "Sliced[list[Hypothesis]]":
    """The likeliest first. `fingers` are where hands let go."""
    found = []
    yield
    for detector, *subject in (yield from _candidates(evidence, inventory, params)):
        yield
        result = yield from detector(evidence, inventory, params, *subject)
        tried.append((detector.__name__, result))
        if not isinstance(result, str) and result.cost < params.doubtful_cost:
            result.cost += _fingers_cost(result, fingers, params)
            result.load = evidence.load
            found.append(result)
    found.sort(key=lambda hypothesis: hypothesis.cost)
    return found


def choose(
    found: list[Hypothesis], evidence: Evidence, inventory: Inventory, params: Params, tried: "Tried"
) -> "Sliced[Hypothesis | None]":
    """A legal road that fits badly is still put as a question, as to miss it would spoil the turns after."""
    if not found or (found[0].cost > params.max_cost and not (found[0].road() and found[0].legal)):
        tried.append(("estimator", "no move costs less than `max_cost`, nor a legal road `doubtful_cost`"))
        return None
    found = [each for each in found[: _MAX_RIVALS + 1] if each.cost <= found[0].cost + params.rival_margin]
    weights = [exp(found[0].cost - each.cost) for each in found]
    ranked = [(each, round(100 * weight / sum(weights))) for each, weight in zip(found, weights)]
    roads = [rival for rival in ranked if rival[0].road() and rival[0].legal]
    if inventory.stacks and found[0].stack and roads and roads[0][1] >= params.asking_percent:
        ranked.remove(roads[0])
        ranked.insert(0, roads[0])  # only a road can be asked about
    best, percent = ranked[0]
    best.unusual |= percent < params.sure_percent or best.cost > params.poor_cost
    yield
    if road := best.road():
        fits = percent >= params.sure_percent and best.cost <= params.poor_cost
        # Fingers on a first pillar weigh like an exit, so no breach is sure on that alone.
        road["sure"] = fits and bool(road["height"] or best.legal)
        road["rivals"] = [_rival(*rival) for rival in ranked[1:]]
        if evidence.stack:
            margin = (
                yield from building.hand_cost(evidence, inventory, params, road.get("base"))
            ) - best.cost
            best.unusual |= margin < 2 * params.hand_margin
            # Fingers on the new column weigh like more pillars, so nothing else may be odd about those.
            odd = best.cost > params.poor_cost or best.prior < params.road_with_pillars_prior
            best.doubtful |= margin < -params.hand_margin or (odd and road["height"] > evidence.stack_height)
        else:  # a first handful of pillars is soon followed by more
            like_a_stack = not road["height"] and any(each.stack and share for each, share in ranked)
            best.doubtful |= like_a_stack or not road["sure"]
        best.unusual |= best.doubtful
        road["sure"] = road["sure"] and not best.doubtful
    tried.append(("estimator", best))
    yield
    return best


def _candidates(evidence: Evidence, inventory: Inventory, params: Params) -> "Sliced[list[tuple]]":
    """Each detector, with the column or the road that it is to try."""
    state, stack, gained_g, road_g = inventory.state, evidence.stack, evidence.gained_g, inventory.road_g
    deck, road = inventory.deck, state.open_road()
    candidates: list[tuple] = [(building.stack,), (finishing.column_moved,)]
    if gained_g >= road_g / 2 and state.opening():
        candidates += [(building.entrance_by_weight, stack), (building.entrance, stack)] if stack else []
    elif gained_g >= road_g / 4 and not state.opening():
        middle, span_mm = stack or PointLoad(evidence.change, loads.ALL_PLATES), state.sizes.span_mm
        if evidence.stack_height or gained_g > inventory.pillar_g + road_g / 2:
            column = stack or deck.point_load(evidence.change)
            loaded = plates_over(evidence.change, road_g / 4) & ~column.plates
            bases = yield from building.bases(column, span_mm, loaded, inventory, params)
            candidates += [(building.road, number) for number in bases]
        if not stack and gained_g < 1.5 * road_g:
            bases = yield from building.bases(middle, span_mm / 2, 0, inventory, params)
            candidates += [(building.exit_road, number) for number in bases]
            candidates += [(building.road_to_blind_plate, number) for number in bases if deck.blind]
    if road and not stack:
        half_seen = deck.is_hidden(road.x0, road.y0) or deck.is_hidden(road.x, road.y)
        detectors = (finishing.cars, finishing.car_by_weight, finishing.column_slid, finishing.road_lifted)
        candidates += [(each, road) for each in ((finishing.car_half_seen,) if half_seen else detectors)]
    return candidates


def _fingers_cost(hypothesis: Hypothesis, fingers: list[tuple[int, int]], params: Params) -> float:
    """A pillar is released at its stack and a road at both ends, even if they weigh alike."""
    if not fingers or not (
        hypothesis.road() or (hypothesis.stack and hypothesis.events[0]["type"] == "stacked")
    ):
        return 0
    x0, y0 = hypothesis.events[0]["x_mm"], hypothesis.events[0]["y_mm"]
    cost = max([(x - x0) ** 2 + (y - y0) ** 2 for x, y in fingers]) / (2 * params.fingers_mm**2)
    return max(1 - cost, 0) if hypothesis.road() else min(cost, params.fingers_max_cost)


def _rival(hypothesis: Hypothesis, percent: int) -> dict:
    road = hypothesis.road() or {}
    return {"height": road.get("height"), "base": road.get("base"), "percent": percent}
