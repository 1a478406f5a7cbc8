"""What each event does to the state."""

from nekoboard.games.tokyo_highway import building
from nekoboard.games.tokyo_highway.geometry import Sizes
from nekoboard.games.tokyo_highway.messages import MATERIALS
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from nekoboard.games.tokyo_highway.types import (
        Accepted,
        Adjusted,
        Answered,
        Asked,
        CarLifted,
        CarsCounted,
        CarSet,
        Corrected,
        GameOver,
        KnockedDown,
        Measured,
        Overruled,
        Penalty,
        RoadBuilt,
        RoadLifted,
        Scored,
        SetUp,
        Stacked,
        Stranded,
        Violation,
    )
    from nekoboard.games.types import Abandoned, Cleared, GameStarted, LoadChanged, SensorFault, SensorWell


def _game_started(state: State, event: "GameStarted") -> None:
    state.seed = event["seed"]


def _set_up(state: State, event: "SetUp") -> None:
    state.variants, state.bearings, state.turn = event["variants"], event["bearings"], event["starter"]
    state.setup = {"type": "new_game", "variants": list(state.variants), "bearings": list(state.bearings)}
    if "no_junctions" in state.variants:
        for stock in state.stocks:
            stock["junctions"] = 0


def _measured(state: State, event: "Measured") -> None:
    state.sizes, state.measured = Sizes(event), True


def _stacked(state: State, event: "Stacked") -> None:
    state.stack = event if event["height"] else None


def _road_built(state: State, event: "RoadBuilt") -> None:
    road = Road(state.turn, state.turn, event)
    road.unchecked = bool(state.failed_cells) or "placement" in state.given_up
    seat = state.turn if road.base is None else state.roads[road.base].seat
    freed = state.stranded_at[seat] is not None and building.may_not_be_stranded(state, seat)
    # If no junction explains it, the board's count was wrong, and no breach can rest on that.
    road.unchecked |= freed and not building.could_build_with_unseen_junction(state, seat)
    building.add(state, road)
    if freed:
        road.due = road.seat  # T8, T9: they could build after all, so the turn was theirs
        if state.ending_question and state.ending_question["seat"] == road.seat:
            state.stranded_at[1 - road.seat] = None  # T13: the opponent's turn had not come yet
    state.stranded_at[road.seat] = None
    state.stack, state.ending_question, state.played = None, None, True


def _road_lifted(state: State, _event: "RoadLifted") -> None:
    road = building.remove(state)
    _stacked(state, {"type": "stacked", "x_mm": road.x, "y_mm": road.y, "height": road.height})


def _car_set(state: State, event: "CarSet") -> None:
    state.roads[-1].cars_along.append(event["along_percent"])


def _car_lifted(state: State, _event: "CarLifted") -> None:
    road = state.roads[-1]
    del road.cars_along[-1:]
    if road.breach and road.breach["rule"] == "car":
        road.breach = None


def _adjusted(state: State, event: "Adjusted") -> None:
    road = state.roads[-1]
    road.x, road.y = event["x_mm"], event["y_mm"]
    if road.accepted:  # T3
        state.due = {"type": "violation", "rule": "moved"}
    else:
        building.add(state, building.remove(state))


def _knocked_down(state: State, _event: "KnockedDown") -> None:
    state.due = {"type": "asked", "about": "knock_down", "seat": state.at_work()}


def _load_changed(state: State, _event: "LoadChanged") -> None:
    if not state.rebuilding():
        state.due = {"type": "asked", "about": "load"}


def _cleared(state: State, _event: "Cleared") -> None:
    if state.played:
        state.due = {"type": "abandoned"}


def _violation(state: State, event: "Violation") -> None:
    if event["rule"] != "moved":
        state.roads[-1].breach, state.ending_question = event, None


def _scored(state: State, event: "Scored") -> None:
    building.award(state, state.roads[-1], event["cars"])
    state.roads[-1].crossings = event["crossings"]


def _asked(state: State, event: "Asked") -> None:
    if event["about"] in ("knock_down", "load"):
        state.upset = event
    elif event["about"] == "stranded":
        state.ending_question = event
    else:
        state.question, state.roads[-1].asked = event, True


def _answered(state: State, event: "Answered") -> None:
    if event["about"] in ("knock_down", "load"):
        state.upset = None
        if event["about"] == "knock_down":
            state.mismatch = None
    elif event["about"] == "stranded":
        state.ending_question = None
        state.due = {"type": "game_over", "ending": "stranded", "winners": [1 - state.turn]}
    elif event["yes"]:
        if event.get("by") == "players":
            _confirm_junctions(state, event["about"])
        state.question = None
    else:
        road = building.remove(state)
        if event["about"] == "junction":
            road.junction = False
        else:
            road.branch_denied = True
        building.add(state, road)


def _confirm_junctions(state: State, about: str) -> None:
    """The one that is asked about. With no question open, every one that was left presumed."""
    newest = state.roads[-1]
    if not state.question:
        roads = state.roads
    elif about == "branch" and newest.base is not None:
        roads = [state.roads[newest.base]]
    else:
        roads = [newest] if about == "junction" else []
    for road in roads:
        road.confirmed = bool(road.junction)


def _sensor_changed(state: State, event: "SensorFault | SensorWell") -> None:
    if event["part"] == "cell":
        cell = {event["number"]}
        state.failed_cells = (
            state.failed_cells | cell if event["type"] == "sensor_fault" else state.failed_cells - cell
        )


def _overruled(state: State, _event: "Overruled | Accepted") -> None:
    road = state.roads[-1]
    if road.breach and road.breach["rule"] == "car":
        road.cars_granted = min(len(road.cars_along), (road.cars or 0) + state.cars_left(road.seat))
        building.award(state, road, road.cars_granted)
    road.breach, road.excused, state.question = None, True, None


def _corrected(state: State, event: "Corrected") -> None:
    """What the players have ruled about a road stands, unless they now say that it is another road."""
    same_road = "height" not in event and "base" not in event
    excused = state.roads[-1].excused and same_road and event.get("junction") is not False
    road = building.remove(state)
    road.height, road.base = event.get("height", road.height), event.get("base", road.base)
    road.junction = event.get("junction", road.junction) if road.height else None
    road.confirmed = bool(road.junction)
    road.cars_granted = event.get("cars", road.cars_granted if same_road else None)
    road.sure, road.asked, road.accepted, road.excused = True, False, False, excused
    building.add(state, road)


def _cars_counted(state: State, _event: "CarsCounted") -> None:
    state.roads[-1].cars_counted, state.question = True, None


def _accepted(state: State, event: "Accepted") -> None:
    _overruled(state, event)
    state.roads[-1].accepted = state.roads[-1].cars_counted = True


def _penalty(state: State, event: "Penalty") -> None:
    seat = event["seat"]
    for material in MATERIALS:
        state.stocks[seat][material] -= event[material]
        state.stocks[1 - seat][material] += event[material]
    state.penalties[seat] += event["pieces"]
    if event["pieces"]:  # T13
        state.stranded_at[1 - seat] = None
    state.upset = state.ending_question = state.mismatch = None


def _stranded(state: State, event: "Stranded") -> None:
    state.stranded_at[event["seat"]], state.turn = len(state.roads), 1 - event["seat"]


def _game_over(state: State, event: "GameOver") -> None:
    state.over, state.result = True, event


def _abandoned(state: State, _event: "Abandoned") -> None:
    state.over = True
    state.question = state.upset = state.ending_question = state.mismatch = None


# Each takes the type of event that it is listed under.
HANDLERS: "dict[str, Callable[[State, Any], None]]" = {
    "game_started": _game_started,
    "set_up": _set_up,
    "measured": _measured,
    "stacked": _stacked,
    "road_built": _road_built,
    "road_lifted": _road_lifted,
    "car_set": _car_set,
    "car_lifted": _car_lifted,
    "adjusted": _adjusted,
    "knocked_down": _knocked_down,
    "load_changed": _load_changed,
    "cleared": _cleared,
    "sensor_fault": _sensor_changed,
    "sensor_well": _sensor_changed,
    "violation": _violation,
    "scored": _scored,
    "asked": _asked,
    "answered": _answered,
    "overruled": _overruled,
    "corrected": _corrected,
    "cars_counted": _cars_counted,
    "accepted": _accepted,
    "penalty": _penalty,
    "stranded": _stranded,
    "game_over": _game_over,
    "abandoned": _abandoned,
}
