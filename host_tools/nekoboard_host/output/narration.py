"""A sentence for every event. Those that all games share are here, and the rest with their game."""

from collections import Counter

from nekoboard.games import NAMES, catalogue
from nekoboard.games.history import fold
from nekoboard_host import games
from nekoboard_host.archive import Game
from nekoboard_host.games import bad_events
from nekoboard_host.games.wording import Line, Tone, titled, unsteady

_FAULTS = {
    "silent": "has gone silent",
    "frozen": "keeps giving one reading",
    "saturated": "is at the end of its range",
    "noisy": "is noisy",
    "stuck": "is stuck",
}
_PARTS = {"cell": "load cell", "strip": "strip", "button": "button"}
_FIXED = {
    "paused": Line(Tone.ASIDE, "The board was paused, to be calibrated, taught or examined."),
    "resumed": Line(Tone.ASIDE, "The board has restarted, and the game goes on."),
    "tared": Line(Tone.ASIDE, "The plates are zeroed."),
    "tared_moments": Line(Tone.ASIDE, "The plates' balance is noted."),
    "cleared": Line(Tone.ASIDE, "The board is clear."),
    "abandoned": Line(Tone.HEADLINE, "The game is abandoned."),
}
_UNKNOWN = Line(Tone.ASIDE, "An event that this nekoboard cannot make sense of.")


def story(game: Game) -> list[Line]:
    """A line for each event, told as things stood then: later events change no earlier line."""
    name, events = game.entry.game, game.events
    if name not in NAMES:
        return [_UNKNOWN] * len(events)
    tell = games.part(name, "narration").tell
    rules, seats, lines = catalogue.new_rules(name), game.entry.seat_names, []
    scores: list[Counter[int]] = [Counter()]  # before each event: what each seat had been awarded
    for seq, event in enumerate(events):
        score = scores[-1]
        try:
            if event["type"] == "undone":
                rules, score = fold(events[: seq + 1]), scores[event["back_to"]]
            else:
                rules.apply(seq, event)
            lines.append(_common(event, events, lines) or tell(event, rules, seats, score) or _UNKNOWN)
        except bad_events.BAD_EVENT_ERRORS as error:
            bad_events.report(game.entry.id, "tell", error)
            lines.append(_UNKNOWN)
        scores.append(score + Counter(dict(enumerate(lines[-1].awards))))
    return lines


def sensor(event: dict) -> str:
    return f"{_PARTS[event['part']]} {event['number']}".capitalize()


def _common(event: dict, events: list[dict], earlier: list[Line]) -> Line | None:
    match event["type"]:
        case "game_started":
            return Line(Tone.ASIDE, f"A game of {titled(event['game'])} begins.")
        case "undone":
            taken_back = earlier[event["back_to"] :]
            first = next((line for line in taken_back if line.tone != Tone.ASIDE), taken_back[0])
            return Line(Tone.CHANGE, f"Undone: {first.text}")
        case "resumed" if events[len(earlier) - 1]["type"] == "paused":
            return Line(Tone.ASIDE, "The game goes on.")
        case "redone":
            return Line(Tone.CHANGE, "The players redo what was undone.")
        case "unsteady":
            given_up = event.get("given_up", ())
            cure = " `nekoboard doctor` finds the cause." if given_up else ""
            return Line(Tone.FOUL if given_up else Tone.GOOD, unsteady(given_up) + cure)
        case "load_changed" if events[len(earlier) - 1]["type"] == "mismatch":
            return Line(Tone.ASIDE, "The plates do not bear what they should.")
        case "load_changed":
            excess_g = ", ".join(f"{grams:+} g" for grams in event.get("plates_g", ()))
            return Line(Tone.FOUL, f"The plates do not bear what they should ({excess_g}).")
        case "sensor_fault":
            fault = _FAULTS.get(event["fault"], f"is {event['fault']}")
            return Line(Tone.ALARM, f"{sensor(event)} {fault}. Run nekoboard doctor to find out why.")
        case "sensor_well":
            return Line(Tone.GOOD, f"{sensor(event)} works again.")
    return _FIXED.get(event["type"])
