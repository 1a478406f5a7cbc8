"""Whether the newest road may stand, and what it earns."""

from nekoboard.games.tokyo_highway import building, geometry
from nekoboard.games.tokyo_highway.geometry import MARGIN_MM, distance_mm
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.games.tokyo_highway.types import Scored, ScoredCrossing, Violation

_LEAST_LEVEL = (
    0.5  # the lower half of an entrance or an exit is located too roughly for a breach to rest on it
)


def judge(state: State, road: Road) -> "Violation | Scored":
    """A `violation`, or else `scored`."""
    near = geometry.neighbours(state.roads, road, round(state.sizes.diameter_mm))
    crossed = [(n, found) for n in near if (found := geometry.crossing(road, state.roads[n]))]
    unchecked = road.unchecked or (road.base is not None and state.roads[road.base].unchecked)
    near = [number for number in near if not state.roads[number].unchecked]
    breach = None if road.excused or unchecked else _breach(state, road, near, crossed)
    if breach:
        violation: Violation = {"type": "violation", "seat": road.seat, "rule": breach[0]}
        if breach[1] is not None:
            violation["road"] = breach[1]
        return violation
    crossings = [_crossing(state, road, number, *found) for number, found in crossed]
    cars = road.cars_granted
    if cars is None:  # T2 and T10 give a car for touching the table
        cars = sum(crossing["scores"] for crossing in crossings) + (road.base is None or road.is_exit())
    cars = min(cars, state.cars_left(road.seat))
    return {"type": "scored", "seat": road.seat, "cars": cars, "crossings": crossings}


def _breach(state: State, road: Road, near: list[int], crossed: list) -> tuple[str, int | None] | None:
    if road.is_exit():  # or so it seems to the scales, as it needed no new column
        for number in near:
            other = state.roads[number]
            if other.height and distance_mm(road.x, road.y, other.x, other.y) < state.sizes.diameter_mm / 2:
                return "loop" if other.seat == road.seat else "touching", number
    rule = _entrance_fault(state, road) if road.base is None else _building_fault(state, road, road.base)
    if rule:
        return rule, None
    for number, (_, _, gap) in crossed:
        if abs(gap) * state.sizes.pillar_mm < state.sizes.thickness_mm / 2:
            return "touching", number
    return _column_fault(state, road, near) or (("stock", None) if _is_short(state, road.seat) else None)


def _is_short(state: State, seat: int) -> bool:
    """T1. A junction that nobody pointed out has been counted as a pillar."""
    stock = state.stocks[seat]
    pillars = stock["pillars"] + (building.unseen_junctions(state, seat) if stock["pillars"] < 0 else 0)
    return min(pillars, stock["roads"], stock["junctions"]) < 0


def _entrance_fault(state: State, road: Road) -> str | None:
    """T2."""
    first = state.roads[0]
    apart = road is first or state.sizes.reaches(distance_mm(first.x, first.y, road.x, road.y))
    return None if road.height == 1 and not road.junction and apart else "entrance"


def _building_fault(state: State, road: Road, base_number: int) -> str | None:
    """T2, T4, T5, T8 and T9."""
    base = state.roads[base_number]
    if road.seat != road.due:
        return "out_of_turn"
    if base.is_exit() or base.branches > (2 if base.junction else 1):
        return "base"
    if road.height < state.lowest_junction() if road.junction else abs(road.height - base.height) != 1:
        return "height"
    return None if state.sizes.reaches(distance_mm(road.x0, road.y0, road.x, road.y)) else "reach"


def _column_fault(state: State, road: Road, near: list[int]) -> tuple[str, int] | None:
    """T6, for the new road against each column, and for the new column against each road."""
    sizes = state.sizes
    within_mm = round((sizes.diameter_mm + sizes.width_mm) / 2) - MARGIN_MM
    closest_mm = round(sizes.diameter_mm) - MARGIN_MM
    for number in near:
        other = state.roads[number]
        dx, dy = road.x - other.x, road.y - other.y
        if road.height and other.height and dx * dx + dy * dy < closest_mm * closest_mm:
            return "touching", number
        for span, column in ((road, other), (other, road)):
            level = geometry.passing(span, column.x, column.y, within_mm) if column.height else None
            if level is None or level < _LEAST_LEVEL:
                continue
            if level <= column.height:
                return "touching", number
            if other.seat != road.seat:
                return "over_column", number
    return None


def _crossing(state: State, road: Road, number: int, x_mm: int, y_mm: int, gap: float) -> "ScoredCrossing":
    """T7."""
    over = gap > 0
    crossing: ScoredCrossing = {"road": number, "x_mm": x_mm, "y_mm": y_mm, "over": over, "scores": False}
    if state.roads[number].seat != road.seat and road.base is not None:
        earlier = _first_to_pass(state, number, over)
        if earlier is None:
            crossing["scores"] = True
        else:
            crossing["spoiled_by"] = earlier
    return crossing


def _first_to_pass(state: State, number: int, over: bool) -> int | None:
    """The road that passes on that side of this one already, whichever of them was laid first."""
    for crossing in state.roads[number].crossings:
        if crossing["over"] != over:
            return crossing["road"]
    for later in range(number + 1, len(state.roads)):
        for crossing in state.roads[later].crossings:
            if crossing["road"] == number and crossing["over"] == over:
                return later
    return None
