"""Putting the newest road into the state and taking it out again, so that the stocks always add up."""

from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import SEATS, State


def add(state: State, road: Road) -> None:
    """What would be a breach without a junction is taken to have one, until the players deny it."""
    if road.base is not None:
        base = state.roads[road.base]
        road.seat, road.x0, road.y0, road.base_height = base.seat, base.x, base.y, base.height
        if base.branches == 1 and not road.branch_denied and _could_be_junction(state, base):
            _crown(state, base, True)
            road.crowned_base = True
        base.branches += 1
        short = road.height == state.stocks[road.seat]["pillars"] + 1
        if (
            not (road.unchecked or base.unchecked)
            and (short or abs(road.height - base.height) != 1)
            and _could_be_junction(state, road)
        ):
            road.junction = road.crowned = True
    _draw(state, road, -1)
    state.roads.append(road)
    state.turn = 1 - road.seat


def remove(state: State) -> Road:
    """It comes back unjudged, with only what the players have said of it."""
    for seat in SEATS:
        if state.stranded_at[seat] == len(state.roads):
            state.stranded_at[seat] = None
    road = state.roads.pop()
    award(state, road, None)
    _draw(state, road, 1)
    if road.base is not None:
        state.roads[road.base].branches -= 1
        if road.crowned_base:
            _crown(state, state.roads[road.base], None)
    if road.crowned:
        road.junction = None
    road.crowned = road.crowned_base = road.excused = False
    road.crossings, road.breach = [], None
    state.turn, state.question, state.ending_question = road.due, None, None
    return road


def award(state: State, road: Road, cars: int | None) -> None:
    state.cars_earned[road.seat] += (cars or 0) - (road.cars or 0)
    road.cars = cars


def may_be_miscounted(state: State) -> bool:
    """After a road that it was unsure of, the board may have lost a base point or miscounted the pillars."""
    return any(road.unchecked or not road.sure for road in state.roads)


def may_not_be_stranded(state: State, seat: int) -> bool:
    return may_be_miscounted(state) or could_build_with_unseen_junction(state, seat)


def could_build_with_unseen_junction(state: State, seat: int) -> bool:
    """Whether the seat could build if one of its columns bore a junction that nobody has pointed out."""
    for road in state.roads if state.stocks[seat]["roads"] > 0 else ():
        if road.seat == seat and _could_be_junction(state, road):
            _crown(state, road, True)
            could = state.can_build(seat)
            _crown(state, road, None)
            if could:
                return True
    return False


def unseen_junctions(state: State, seat: int) -> int:
    """How many of the pillars that the seat seems to have used may be junctions."""
    columns = [road for road in state.roads if road.seat == seat and _could_be_junction(state, road)]
    return min(len(columns), state.stocks[seat]["junctions"])


def _could_be_junction(state: State, road: Road) -> bool:
    spare = state.stocks[road.seat]["junctions"] > 0
    return spare and road.junction is None and road.height >= state.lowest_junction()


def _crown(state: State, road: Road, junction: bool | None) -> None:
    _draw(state, road, 1)
    road.junction = junction
    _draw(state, road, -1)


def _draw(state: State, road: Road, sign: int) -> None:
    stock = state.stocks[road.seat]
    stock["roads"] += sign
    stock["pillars"] += sign * road.greys()
    stock["junctions"] += sign * bool(road.junction)
