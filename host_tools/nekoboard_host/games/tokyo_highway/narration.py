"""Tokyo Highway's events in words. Each is told with the rules as they stand just after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nekoboard.games.tokyo_highway.messages import MATERIALS
from nekoboard.games.tokyo_highway.road import Road
from nekoboard.games.tokyo_highway.state import SEATS, State
from nekoboard.layout import DISTRICTS
from nekoboard_host.games import mismatch
from nekoboard_host.games.wording import Line, Tone, counted, listed, variant_names

if TYPE_CHECKING:
    from nekoboard.games.tokyo_highway.types import Event, Scored

RULES = {
    "entrance": "an entrance has one pillar, a road's length from the other player's",
    "out_of_turn": "it is the other player's turn",
    "base": "a road must start from a base point",
    "loop": "a road may not close a loop",
    "height": "a column must be one pillar higher or lower than its base point",
    "stock": "the player has not the pieces for that",
    "reach": "a road cannot rest on both of those columns",
    "touching": "it touches another road or column",
    "over_column": "a road may not pass over an opponent's column",
    "car": "the road has more cars than it earned",
    "moved": "nothing may be moved once the opponent has built",
}
QUESTIONS = {
    "road": "Is that the road?",
    "junction": "Is there a junction on top?",
    "branch": "Does it branch from a junction?",
    "knock_down": "How many of the opponent's pieces fell?",
    "stranded": "Is there no road left to build?",
}
_ANSWERS = {
    "road": ("The road stands as called.", "The road is not as called."),
    "junction": ("The column bears a junction.", "The column bears no junction."),
    "branch": ("The road branches from a junction.", "Its base point bears no junction."),
    "knock_down": ("Play goes on with no penalty.",) * 2,
    "stranded": ("There is no road left to build.",) * 2,
    "load": ("Play goes on with the board as it is.",) * 2,
}
_ASIDES = {
    "measured": "The board knows the pieces' sizes.",
    "car_set": "A car is set.",
}
_CHANGES = {
    "car_lifted": "A car is taken off.",
    "adjusted": "The new column is adjusted.",
    "road_lifted": "The newest road is lifted off.",
    "overruled": "The players overrule the board: the road stands.",
    "cars_counted": "The players say that the cars are set.",
}


def name_of(seat: int, names: list[str]) -> str:
    return names[seat] if seat < len(names) else f"Player {seat + 1}"


def described(road: Road) -> str:
    if road.base is None:
        return "an entrance"
    if road.is_exit():
        return "an exit"
    way = "up" if road.height > road.base_height else "down" if road.height < road.base_height else "across"
    return f"a road {way} from {road.base_height} to {road.height}" + ", on a junction" * bool(road.junction)


def crossing_said(road: Road, crossing: Mapping[str, Any]) -> str:
    """Why it scored or did not. People count roads from 1."""
    side = "over" if crossing["over"] else "under"
    passing = f"{side} road {crossing['road'] + 1}"
    if crossing["scores"]:
        return f"first {passing}"
    if crossing.get("spoiled_by") is not None:
        return f"{passing}, but road {crossing['spoiled_by'] + 1} passes {side} it already"
    if road.base is None:
        return f"{passing}, but an entrance earns only its one car"
    return f"{passing}, the player's own"


def plate_name(district: str) -> str:
    """The plates are named after Nekojima's districts in the rig, and are only numbered in this game."""
    return f"plate {DISTRICTS.index(district) + 1}"


def on_plate(district: str) -> str:
    return f"on {plate_name(district)}"


def reasons_for_cars(road: Road, crossings: Sequence[Mapping[str, Any]]) -> list[str]:
    reasons = ["the entrance"] * (road.base is None) + ["the exit"] * road.is_exit()
    scoring_first = sorted(crossings, key=lambda crossing: not crossing.get("scores"))
    return reasons + [crossing_said(road, crossing) for crossing in scoring_first]


def tell(event: Event, rules: State, names: list[str], awarded: Counter[int] | None = None) -> Line | None:
    """`awarded` is the cars that the story has given each seat so far. The line tells of any change."""
    road = rules.newest()
    changes = (
        tuple(cars - awarded[seat] for seat, cars in enumerate(rules.cars_earned))
        if awarded is not None
        else None
    )
    if event["type"] == "scored":
        seat = event["seat"]
        gained = changes[seat] if changes else event["cars"]
        awards = tuple(gained * (each == seat) for each in SEATS)
        return replace(_scored(event, rules.roads[-1], name_of(seat, names), gained), awards=awards)
    line = _plain(event) or _building(event, rules, names) or _ruling(event, rules, names)
    to_be_scored = road and road.cars is None and not road.breach  # its `scored` line will tell
    if line is None or to_be_scored or not changes or not any(changes):
        return line
    told = [f"{name_of(seat, names)} {_change(cars)}." for seat, cars in enumerate(changes) if cars]
    tone = Tone.CHANGE if line.tone == Tone.ASIDE else line.tone
    return Line(tone, " ".join([line.text, *told]), line.seat, changes)


def _change(cars: int) -> str:
    return f"earns {counted(cars, 'more car')}" if cars > 0 else f"gives back {counted(-cars, 'car')}"


def _plain(event: Event) -> Line | None:
    kind = event["type"]
    if event["type"] == "mismatch":
        return mismatch.line(event, on_plate)
    if kind in _ASIDES:
        return Line(Tone.ASIDE, _ASIDES[kind])
    return Line(Tone.CHANGE, _CHANGES[kind]) if kind in _CHANGES else None


def _building(event: Event, rules: State, names: list[str]) -> Line | None:
    match event["type"]:
        case "set_up":
            starter = name_of(event["starter"], names)
            return Line(Tone.HEADLINE, f"{variant_names(event['variants'])}. {starter} starts.")
        case "stacked" if event["height"]:
            place = f"({event['x_mm']}, {event['y_mm']}) mm"
            return Line(Tone.ASIDE, f"A stack of {counted(event['height'], 'pillar')} at {place}.")
        case "stacked":
            return Line(Tone.ASIDE, "The stack is gone.")
        case "road_built":
            road = rules.roads[-1]
            verb = "builds" if road.sure else "seems to build"
            text = f"Road {len(rules.roads)}: {name_of(road.seat, names)} {verb} {described(road)}."
            return Line(Tone.MOVE, text, road.seat)
        case "corrected":
            cars = f", earning {counted(event['cars'], 'car')}" if "cars" in event else ""
            return Line(Tone.CHANGE, f"The players say that it is {described(rules.roads[-1])}{cars}.")
        case "accepted":
            return Line(Tone.ASIDE, f"{name_of(event['seat'], names)}'s turn is accepted.")
        case "knocked_down":
            return Line(Tone.ALARM, "Something has been knocked down.")
    return None


def _ruling(event: Event, rules: State, names: list[str]) -> Line | None:
    seat = event.get("seat")
    who = "" if seat is None else name_of(seat, names)
    match event["type"]:
        case "violation":
            met = f" (see road {event['road'] + 1})" if "road" in event else ""
            return Line(Tone.FOUL, f"A breach: {RULES[event['rule']]}{met}.", seat)
        case "asked" if event["about"] == "load":
            return Line(Tone.ASIDE, "The board asks what to do about it.")
        case "answered" if "by" not in event:
            return Line(Tone.GOOD, "The table agrees with the game again.")
        case "asked":
            return Line(Tone.QUESTION, QUESTIONS[event["about"]], seat)
        case "answered":
            tone = Tone.CHANGE if event["by"] == "players" else Tone.ASIDE
            return Line(tone, _ANSWERS[event["about"]][not event["yes"]])
        case "penalty" if event["pieces"]:
            paid = listed([counted(event[each], each[:-1]) for each in MATERIALS if event[each]]) or "nothing"
            return Line(
                Tone.FOUL, f"{who} knocked down {counted(event['pieces'], 'piece')}, and pays {paid}.", seat
            )
        case "penalty":
            return Line(Tone.CHANGE, "Nothing of the opponent's fell, so there is no penalty.")
        case "stranded" if None not in rules.stranded_at:
            return Line(Tone.FOUL, f"Nor can {who} build, but the first who could not is the loser.", seat)
        case "stranded":
            return Line(Tone.FOUL, f"{who} cannot build, and loses unless a penalty comes next turn.", seat)
        case "game_over":
            winner = event["winners"][0]
            how = (
                "every car is set"
                if event["ending"] == "cars"
                else f"{name_of(1 - winner, names)} cannot build"
            )
            return Line(Tone.HEADLINE, f"{name_of(winner, names)} wins: {how}.", winner)
    return None


def _scored(event: Scored, road: Road, who: str, gained: int) -> Line:
    """A road is scored again after a correction or a slide. Then `gained` is only the difference."""
    reasons = reasons_for_cars(road, event["crossings"])
    why = "the players say so" if road.cars_granted is not None else "; ".join(reasons)
    if gained == event["cars"] == 0 and not reasons:
        return Line(Tone.ASIDE, "It crosses nothing.")
    if gained == event["cars"]:
        earned = counted(gained, "car") if gained else "no car"
        return Line(Tone.GOOD if gained else Tone.MOVE, f"{who} earns {earned}: {why}.", event["seat"])
    if not gained:
        return Line(Tone.ASIDE, "That leaves the score as it was.")
    return Line(Tone.CHANGE, f"{who} {_change(gained)}: {why or 'it crosses nothing'}.", event["seat"])
