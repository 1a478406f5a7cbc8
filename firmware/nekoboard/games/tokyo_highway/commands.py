"""What the players may tell the board, and the events that it comes to."""

from nekoboard.games import recovery
from nekoboard.games.contract import Refused
from nekoboard.games.tokyo_highway.geometry import distance_mm
from nekoboard.games.tokyo_highway.messages import MATERIALS
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import SEATS, STOCK, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from nekoboard.games.tokyo_highway.types import (
        AcceptCommand,
        Answered,
        Command,
        CorrectCommand,
        EnterCommand,
        Event,
        PayCommand,
        RejectCommand,
    )

_TALLEST = len(SEATS) * STOCK["pillars"] + 1
_FURTHEST_MM = 500
_MOST_FALLEN = 120  # the whole box


def carry_out(state: State, command: "Command") -> "list[Event]":
    kind = command["type"]
    if kind == "undo":
        if not state.steps:
            raise Refused("There is nothing to undo.")
        return [{"type": "undone", "back_to": state.steps[-1]}]
    if kind == "redo":
        return list(recovery.redo(state))
    if state.over:
        raise Refused("The game is over.")
    if kind == "reconcile":
        return list(recovery.reconcile(state))
    if kind == "abandon":
        return [{"type": "abandoned"}]
    if kind not in _COMMANDS:
        raise Refused("Tokyo Highway has no such command.")
    event = _COMMANDS[kind](state, command)
    event["by"] = "players"  # pyright: ignore[reportGeneralTypeIssues] (every event that a command makes has it)
    return playing_on(state, event) + [event]


def playing_on(state: State, event: "Event") -> "list[Event]":
    """What the players have agreed to by going on with this. T3: to start building is to accept.

    Silence accepts where a road stands, but never a knock-down.
    """
    kind, road = event["type"], state.open_road()
    implied: list[Event] = []
    if state.rebuilding() and kind == "road_built":
        implied.append(_unspoken_answer("knock_down", False))
    if road and (kind == "road_built" or (event["type"] == "stacked" and event["height"])):
        implied.append({"type": "accepted", "seat": road.seat, "by": "playing_on"})
    elif state.question and kind == "car_set":
        implied.append(_unspoken_answer(state.question["about"], True))
    return implied


def _unspoken_answer(about: str, yes: bool) -> "Answered":
    return {"type": "answered", "about": about, "yes": yes, "by": "playing_on"}


def _answer(state: State, command: "AcceptCommand | RejectCommand") -> "Event":
    asking, yes = state.asking(), command["type"] == "accept"
    if not asking and yes and command.get("about") == "junction" and any(map(Road.is_presumed, state.roads)):
        return {"type": "answered", "about": "junction", "yes": True}
    if asking is None or command.get("about", asking["about"]) != asking["about"]:
        raise Refused("The board is not asking that.")
    if not yes and asking["about"] == "stranded":
        raise Refused("To play on, build the road.")
    if not yes and asking["about"] not in ("junction", "branch"):
        raise Refused("Correct the call, or undo it.")
    return {"type": "answered", "about": asking["about"], "yes": yes}


def _overrule(state: State, _command: "Command") -> "Event":
    if not _newest(state).breach:
        raise Refused("There is no breach to overrule.")
    return {"type": "overruled"}


def _correct(state: State, command: "CorrectCommand") -> "Event":
    road = _newest(state)
    if len(command) == 1:
        raise Refused("Say what to correct: the height, the base point, a junction or the cars.")
    if road.base is None and ("base" in command or command.get("height") == 0):
        raise Refused("An entrance runs from the table to a pillar.")
    _check(state, command, len(state.roads) - 1)
    if command.get("junction") and not command.get("height", road.height):
        raise Refused("An exit has no column to bear a junction.")
    if command.get("junction") and "no_junctions" in state.variants:
        raise Refused("This game is played without junctions.")
    return dict(command, type="corrected")  # pyright: ignore[reportReturnType] (they have the same fields)


def _enter(state: State, command: "EnterCommand") -> "Event":
    """A road that the board missed. It will have taken it for one more pillar, lying off towards the base."""
    _check(state, command, len(state.roads))
    place = command if "x_mm" in command and "y_mm" in command else state.stack
    if place is None:
        raise Refused("The board has weighed nothing new, so it cannot tell where that road leads.")
    x, y = place["x_mm"], place["y_mm"]
    if state.opening():
        return {"type": "road_built", "x_mm": x, "y_mm": y, "height": 1}
    span_mm, roads = state.sizes.span_mm, state.roads
    bases = [command["base"]] if "base" in command else state.base_points(state.turn)
    if not bases:
        raise Refused("There is no base point for that road to start from.")
    number = min(bases, key=lambda n: abs(distance_mm(roads[n].x, roads[n].y, x, y) - span_mm))
    base = roads[number]
    if place is not command:
        stretch = span_mm / max(distance_mm(base.x, base.y, x, y), 1)
        x, y = round(base.x + stretch * (x - base.x)), round(base.y + stretch * (y - base.y))
    guess = base.height + (1 if place.get("height", _TALLEST) > base.height else -1)
    return {
        "type": "road_built",
        "x_mm": x,
        "y_mm": y,
        "height": command.get("height", guess),
        "base": number,
    }


def _count_cars(state: State, _command: "Command") -> "Event":
    if not _newest(state).cars_owed():
        raise Refused("No car is waiting to be set.")
    return {"type": "cars_counted"}


def _report_fall(state: State, _command: "Command") -> "Event":
    _newest(state)
    if state.rebuilding():
        raise Refused("Answer the board's question first.")
    return {"type": "knocked_down"}


def _pay(state: State, command: "PayCommand") -> "Event":
    """T11. Nobody can pay more than they have."""
    if not state.upset or state.upset["about"] != "knock_down":
        raise Refused("Nothing has been knocked down.")
    seat, fallen = command.get("seat", state.upset["seat"]), command.get("pieces", 0)
    if seat not in SEATS or fallen > _MOST_FALLEN:
        raise Refused(f"Give seat 0 or 1, and at most {_MOST_FALLEN} pieces.")
    own, theirs = state.stocks[seat], state.stocks[1 - seat]
    paid: dict[str, int] = dict.fromkeys(MATERIALS, 0)
    for _ in range(fallen):
        held = [material for material in MATERIALS if own[material] > paid[material]]
        named = [material for material in held if material == command.get("material")]
        lacking = [material for material in held if theirs[material] + paid[material] <= 0]
        if not held:
            break
        paid[(named or lacking or held)[0]] += 1
    return {
        "type": "penalty",
        "seat": seat,
        "pieces": fallen,
        "pillars": paid["pillars"],
        "roads": paid["roads"],
        "junctions": paid["junctions"],
    }


def _newest(state: State) -> Road:
    if not state.roads:
        raise Refused("No road has been built yet.")
    return state.roads[-1]


def _check(state: State, command: "CorrectCommand | EnterCommand", earlier_roads: int) -> None:
    if "base" in command and not (command["base"] < earlier_roads and state.roads[command["base"]].height):
        raise Refused("No such column stands.")
    if command.get("height", 0) > _TALLEST:
        raise Refused(f"The box has pillars for a height of {_TALLEST} at most.")
    if max(abs(command.get("x_mm", 0)), abs(command.get("y_mm", 0))) > _FURTHEST_MM:
        raise Refused("That place is off the board.")


# Each takes the type of command that it is listed under.
_COMMANDS: "dict[str, Callable[[State, Any], Event]]" = {
    "accept": _answer,
    "reject": _answer,
    "overrule": _overrule,
    "correct": _correct,
    "enter": _enter,
    "count_cars": _count_cars,
    "report_fall": _report_fall,
    "pay": _pay,
}
