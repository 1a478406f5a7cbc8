"""What each button does in each state, and the screen's legend for it. docs/rules.md has the table."""

from nekoboard.games.common import NEVER_UNDONE
from nekoboard.games.contract import Refused
from nekoboard.games.nekojima.cubes import DENCHUU
from nekoboard.games.nekojima.prompt import prompt
from nekoboard.games.nekojima.state import State
from nekoboard.layout import DISTRICTS
from nekoboard.panel import colors, contract, dialogs, gestures, mismatch, screen_text
from nekoboard.panel.gestures import BACK, HELD, OK
from nekoboard.panel.nekojima import entry, lights, set_up, signs, tunes, words
from nekoboard.panel.scene import STEADY, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from nekoboard.panel.contract import Action, Command, Dialog, Tune
    from nekoboard.panel.screen_text import Key

    _Base = contract.GameUi[State]
else:
    _Base = contract.GameUi

# For each prompt that OK answers: the command, and its label.
_OK_MEANS = {
    "question": ("accept", "Yes"),
    "blame": ("blame", "Yes"),
    "mend": ("mend", "Mended"),
    "give": ("give", "Give it"),
    "cat": ("dismiss", "Done"),
    "fallen_cat": ("dismiss", "Done"),
    "nest": ("dismiss", "Done"),
    "pass": ("pass_turn", "End turn"),
    "finish": ("pass_turn", "Finish"),
}
_RESETS_SELECTION = (
    "game_started",
    "undone",
    "placed",
    "rolled",
    "given",
    "asked",
    "answered",
    "turn_passed",
)


class GameUi(_Base):
    interruptions = ("placed", "removed", "collapse", "asked", "foul", "turn_passed")

    def __init__(self) -> None:
        self._seat_offset = 0  # how far the players have moved the light that points at a seat
        self._entered: str | None = None  # the first of two districts
        self._undoing = False  # nothing has happened since the last undo

    def draw(self, scene: Scene, rules: State) -> "Iterator[None]":
        asked = prompt(rules)
        yield
        yield from lights.draw(scene, rules, asked, self._selected_seat(rules, asked), self._entered)
        yield
        scene.text = yield from self._text(rules, asked)

    def hear(self, event: dict) -> "Tune":
        if event["type"] not in NEVER_UNDONE:
            self._undoing = event["type"] == "undone"
        if event["type"] in _RESETS_SELECTION:
            self._seat_offset, self._entered = 0, None
        return tunes.tune(event)

    def notice(self, scene: Scene, event: dict) -> bool:
        if event["type"] == "foul":
            scene.clear()
            lights.draw_alarm(scene, signs.FOUL, event.get("districts", []), STEADY)
            scene.text = screen_text.message("", "Foul", words.FOULS[event["rule"]] + ".", (), True)
            return True
        if event["type"] == "set_up" and event["room"] < DENCHUU:
            scene.clear()
            scene.glyph(signs.EIGHT, colors.AMBER)
            scene.text = screen_text.message("", "A small island", words.cramped(event["room"]))
            return True
        return False

    def set_up(self, scene: Scene, previous: dict) -> "Dialog[None]":
        return set_up.choose(scene, previous)

    def more(self, scene: Scene, rules: State) -> "list[tuple[str, Action]]":
        if rules.over:
            return []
        return [
            ("Report a foul", _report_foul(rules)),
            ("Report a fall", _report_fall(scene)),
            ("Add a Denchuu", entry.enter_poles(scene, rules, None, False)),
            ("No cord can reach", _report_no_move(scene)),
        ]

    def press(self, gesture: int, scene: Scene, rules: State) -> "Action | None":
        districts = gestures.districts(gesture)
        if gesture & ~HELD == OK and (remedy := mismatch.command(prompt(rules), gesture)):
            return remedy
        if gesture & HELD:
            return _hold(gesture, districts, scene, rules)
        if gesture == OK:
            return self._ok(scene, rules)
        if gesture == BACK:
            entered, self._entered = self._entered, None
            return None if entered else self._back(rules)
        if len(districts) == 1:
            return self._tap(districts[0], scene, rules)
        if len(districts) == 2:
            return self._enter_dice(districts, rules)
        raise _meaningless()

    def _text(self, state: State, asked: dict) -> "Generator[None, None, screen_text.ScreenText]":
        if asked.get("about") == "load":
            headline, detail, keys = mismatch.words(asked)
            keys[1:1] = self._back_key(state, asked)
        else:
            headline, detail = words.said(state, asked, self._selected_seat(state, asked))
            yield
            keys = _ok_key(state, asked) + self._back_key(state, asked) + self._other_keys(state, asked)
        if self._entered:
            detail = screen_text.titled(self._entered) + " and which other?"
        urgent = asked["ask"] in ("question", "mend", "blame")
        text = screen_text.message(words.title(state, asked), headline, detail, keys, urgent)
        yield
        text["corner"] = words.level(state)
        return text

    def _back_key(self, state: State, asked: dict) -> "list[Key]":
        if self._entered:
            return [(screen_text.BACK, "Cancel")]
        if asked.get("about") in ("foul", "collapse") and (
            not self._undoing or state.questioned == state.last_step()
        ):
            return [(screen_text.BACK, "No")]
        return [(screen_text.BACK, "Undo")] if state.steps else []

    def _other_keys(self, state: State, asked: dict) -> "list[Key]":
        ask, keys = asked["ask"], []
        if _other_loser(state, asked) is not None or self._selected_seat(state, asked) is not None:
            keys.append((screen_text.DISTRICT, "Someone else"))
        elif asked.get("about") == "placement":
            gesture = screen_text.HOLD_DISTRICT if _taps_are_dice(state) else screen_text.DISTRICT
            keys.append((gesture, "No, fix it"))
        elif ask == "mend" and _newest_is_held(state):
            keys.append((screen_text.DISTRICT, "Fix a misreading"))
        elif ask == "place" and state.config.mode != "watch":
            keys.append(("Both districts" if state.config.mode == "deal" else "Two districts", "Reroll"))
        if ask == "mend":
            keys.append((screen_text.HOLD_OK, "Let it stand"))
        return keys

    def _back(self, state: State) -> "Command":
        """Undo, unless that would take back something sensed since the question and leave it open."""
        yes_or_no = state.questions and state.questions[0]["about"] in ("foul", "collapse")
        overtaken = yes_or_no and not self._undoing and state.questioned != state.last_step()
        return {"type": "reject" if overtaken else "undo"}

    def _ok(self, scene: Scene, state: State) -> "Action":
        asked = prompt(state)
        if asked["ask"] not in _OK_MEANS:
            raise _meaningless()
        command: Command = {"type": _OK_MEANS[asked["ask"]][0]}
        seat = asked["seat"] if asked["ask"] == "blame" else self._selected_seat(state, asked)
        if seat is not None:
            command["seat"] = seat
        # Mashing the buttons can raise this question, and must not also answer it.
        raised_by_players = "by" in asked
        return (
            dialogs.if_confirmed(scene, command, "A foul?") if raised_by_players and self.mashed else command
        )

    def _tap(self, district: str, scene: Scene, state: State) -> "Action | None":
        asked = prompt(state)
        if (loser := _other_loser(state, asked)) is not None:
            return {"type": "blame", "seat": loser}
        if asked["ask"] == "name":
            return {"type": "name", "district": district}
        if self._selected_seat(state, asked) is not None:
            self._seat_offset += 1
            return None
        in_doubt = asked.get("about") == "placement" and not _taps_are_dice(state)
        if in_doubt or (asked["ask"] == "mend" and _newest_is_held(state)):
            return entry.correction(scene, state, district)
        return self._enter_dice([district], state)

    def _enter_dice(self, pressed: list[str], state: State) -> "Command | None":
        """In `dice`, the two districts rolled. In `deal`, the two that are lit, to have them rolled again."""
        mode, due = state.config.mode, state.turn.districts
        if self._entered and len(pressed) == 1:
            pressed = [self._entered] + pressed
        self._entered = None
        if state.over or mode == "watch" or state.holds() or state.no_more_denchuu():
            raise _meaningless()
        if mode == "deal" and (state.placements or any(pressed.count(d) > due.count(d) for d in pressed)):
            raise _meaningless()
        if len(pressed) == 1:
            self._entered = pressed[0]
            return None
        return {"type": "roll", "districts": pressed} if mode == "dice" else {"type": "roll"}

    def _selected_seat(self, state: State, asked: dict) -> int | None:
        """Who would get the black cube, or be put out."""
        config = state.config
        if asked["ask"] == "give":
            start = state.seat_after(asked["seat"])
        elif asked.get("about") == "foul" and config.expert and config.competitive:
            start = asked["seat"]
        else:
            return None
        return state.seat_after(start, self._seat_offset % len(state.seats_in()))


def _ok_key(state: State, asked: dict) -> "list[Key]":
    ask = asked["ask"]
    if ask not in _OK_MEANS or (ask == "mend" and not state.mendable):
        return []
    return [(screen_text.OK, _OK_MEANS[ask][1])]


def _other_loser(state: State, asked: dict) -> int | None:
    """Whom a district's button would blame for the fall instead."""
    result = state.result or {}
    if asked["ask"] == "blame":
        return asked["or_else"]
    return state.seat_after(result["loser"]) if "loser" in result else None


def _report_foul(state: State) -> "Command":
    return {"type": "report_foul", "sure": False} if state.config.expert else {"type": "report_foul"}


def _report_fall(scene: Scene) -> "Dialog[None]":
    return dialogs.if_confirmed(scene, {"type": "report_fall"}, "Did it fall?")


def _report_no_move(scene: Scene) -> "Dialog[None]":
    return dialogs.if_confirmed(scene, {"type": "report_no_move"}, "End the game?")


def _hold(gesture: int, districts: list[str], scene: Scene, state: State) -> "Action":
    if gesture == OK | HELD:
        return {"type": "overrule"}
    if state.over:
        raise _meaningless()
    if gesture == BACK | HELD:
        return _report_foul(state)
    if len(districts) == 1 and state.asking("placement") and _taps_are_dice(state):
        return entry.correction(scene, state, districts[0])
    if len(districts) == 1:
        return entry.enter_poles(scene, state, districts[0], False)
    if len(districts) == 2:
        return _report_fall(scene)
    if len(districts) == len(DISTRICTS):
        return _report_no_move(scene)
    raise _meaningless()


def _taps_are_dice(state: State) -> bool:
    """Whether a tap is the next player's roll, and so cannot also correct a doubtful placement."""
    return state.config.mode == "dice" and not (state.holds() or state.no_more_denchuu())


def _newest_is_held(state: State) -> bool:
    return bool(state.placements and state.placements[-1].holds)


def _meaningless() -> Refused:
    return Refused("That press does nothing here.")
