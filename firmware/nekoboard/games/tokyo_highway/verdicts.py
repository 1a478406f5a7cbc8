"""The next thing that the board has to say, one event at a time."""

from nekoboard.games.tokyo_highway import building, judging
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.games.tokyo_highway.types import Event


def verdict(state: State) -> "Event | None":
    road = state.newest()
    if state.over or state.due or road is None:
        return None if state.over else state.due
    if not (road.asked or road.accepted) and (about := _doubt(road)):
        return {"type": "asked", "about": about, "seat": road.seat}
    if road.breach:
        return None
    if road.cars is None:
        return judging.judge(state, road)
    if len(road.cars_along) > road.cars and not road.accepted and state.cars_left(road.seat):
        return {"type": "violation", "rule": "car", "seat": road.seat}
    return None if state.asking() or road.cars_owed() else _ending(state, road)


def _doubt(road: Road) -> str | None:
    if not road.sure:
        return "road"
    return "junction" if road.crowned else "branch" if road.crowned_base else None


def _ending(state: State, road: Road) -> "Event | None":
    """T12 and T13."""
    seat = state.turn
    if not state.cars_left(road.seat):
        return {"type": "game_over", "ending": "cars", "winners": [road.seat]}
    if state.can_build(seat):
        return None
    if state.stranded_at[seat] is None:
        return {"type": "stranded", "seat": seat}
    if building.may_not_be_stranded(state, seat):
        return {"type": "asked", "about": "stranded", "seat": seat}
    return {"type": "game_over", "ending": "stranded", "winners": [1 - seat]}
