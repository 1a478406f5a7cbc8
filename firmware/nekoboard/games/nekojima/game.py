"""The referee of a game of Nekojima. docs/rules.md gives the rule ids that the comments cite."""

from nekoboard.games import catalogue, recovery
from nekoboard.games.nekojima import commands, playing_on, ruled_fold, sensed_fold, setup, verdicts
from nekoboard.games.nekojima.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.games.nekojima.types import Command, Event
    from nekoboard.wire.types import Rig

_STRUCTURE_CHANGES = ("placed", "corrected", "removed")
_QUESTION_CHANGES = _STRUCTURE_CHANGES + ("asked", "answered", "eliminated", "turn_passed")


class Game(State):
    passive_events = ("surveyed", "evidence")
    outdated_by = {
        "correct": _STRUCTURE_CHANGES,
        "enter": _STRUCTURE_CHANGES,
        "accept": _QUESTION_CHANGES,
        "reject": _QUESTION_CHANGES,
        "reconcile": _QUESTION_CHANGES,
        "report_foul": ("foul", "placed"),
        "report_fall": ("placed",),
        "blame": ("game_over",),
    }

    def begin(self, new_game: dict, rig: "Rig | None") -> "list[Event]":
        return [setup.set_up(new_game, rig)]

    def observe(self, observation: "Event") -> "list[Event]":
        if observation["type"] == "mismatch":
            return list(recovery.mismatch_events(observation))
        return playing_on.events_for(self, observation)

    def command(self, command: "Command") -> "list[Event]":
        return commands.carry_out(self, command)

    def verdict(self) -> "Event | None":
        return verdicts.verdict(self)

    def view(self) -> dict:
        return catalogue.part("games", "nekojima", "view").view(self)  # only a host ever loads it

    def apply(self, number: int, event: "Event") -> None:
        kind = event["type"]
        sensed = kind in sensed_fold.HANDLERS
        if event["type"] == "unsteady":
            self.given_up = event.get("given_up", [])
            self.cats_unseen |= "cat" in self.given_up
        if self.over and (sensed or kind == "mismatch"):
            return  # clearing up is not play, so the structure stays as the game left it
        self.structure.apply(event)
        about_the_load = recovery.is_about_the_load(event)
        if about_the_load:
            recovery.apply(self, event)
        handler = (sensed_fold if sensed else ruled_fold).HANDLERS.get(kind)
        if handler is None:
            return
        by = event.get("by")
        is_call = sensed and not (event.get("reweighed") or about_the_load)
        if is_call or by == "players" or kind == "abandoned":
            self.steps.append(number if self.lead_in is None else self.lead_in)
            self.lead_in = None
        elif by and self.lead_in is None:
            self.lead_in = number
        self.due = None
        handler(self, event)
