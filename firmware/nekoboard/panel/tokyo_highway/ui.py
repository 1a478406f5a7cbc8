"""What each button does in each state, and the screen's legend for it. See docs/tokyo-highway.md."""

from nekoboard.games.contract import Refused
from nekoboard.games.tokyo_highway.messages import MATERIALS
from nekoboard.games.tokyo_highway.prompt import prompt
from nekoboard.games.tokyo_highway.state import State
from nekoboard.layout import DISTRICTS
from nekoboard.panel import colors, contract, gestures, glyphs, mismatch, screen_text
from nekoboard.panel.gestures import BACK, HELD, OK
from nekoboard.panel.scene import Scene
from nekoboard.panel.tokyo_highway import dialogs, lights, signs, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from nekoboard.panel.contract import Action, Command, Dialog, Tune
    from nekoboard.panel.screen_text import Key

    _Base = contract.GameUi[State]
else:
    _Base = contract.GameUi

_PAYMENTS = (None,) + MATERIALS  # None leaves the choice to the rules
_KNOCK_DOWN_KEYS = (
    ("Districts", "1 to 4 (held: 5-8)"),
    (screen_text.OK, "None"),
    (screen_text.BACK, "Undo"),
    (screen_text.HOLD_OK, "Other player"),
    (screen_text.HOLD_BACK, "Other pieces"),
)


class GameUi(_Base):
    interruptions = ("road_built", "road_lifted", "knocked_down", "undone")

    def __init__(self) -> None:
        self._blame_shifted = False  # a knock-down is the other player's doing
        self._payment = 0  # a place in _PAYMENTS

    def draw(self, scene: Scene, rules: State) -> "Iterator[None]":
        asked = self._prompt(rules)
        material = _PAYMENTS[self._payment] if asked.get("about") == "knock_down" else None
        yield
        lights.draw(scene, rules, asked, material)
        yield
        if asked.get("about") == "load":
            headline, detail, keys = mismatch.words(asked)
            keys[1:1] = _back_key(rules)
        else:
            headline, detail = words.said(rules, asked, material)
            keys = _keys(rules, asked)
        yield
        urgent = asked["ask"] in ("question", "mend")
        scene.text = screen_text.message(words.title(rules, asked), headline, detail, keys, urgent)
        scene.text["corner"] = words.score(rules)

    def hear(self, event: dict) -> "Tune":
        if event["type"] in ("knocked_down", "undone"):
            self._blame_shifted, self._payment = False, 0
        return signs.tune(event)

    def notice(self, scene: Scene, event: dict) -> bool:
        if event["type"] != "violation" or event["rule"] != "moved":
            return False
        scene.clear()
        scene.glyph(glyphs.CROSS, colors.RED)
        scene.text = screen_text.message("", "Not allowed", words.MOVED, (), True)
        return True

    def set_up(self, scene: Scene, previous: dict) -> "Dialog[None]":
        return dialogs.set_up(scene, previous)

    def more(self, scene: Scene, rules: State) -> "list[tuple[str, Action]]":
        if rules.over:
            return []
        actions: list[tuple[str, Action]] = [("Add a missed road", {"type": "enter"})]
        if rules.roads:
            actions += [
                ("Pieces fell", {"type": "report_fall"}),
                ("Correct the road", dialogs.correct(scene, rules)),
            ]
        return actions

    def press(self, gesture: int, scene: Scene, rules: State) -> "Action | None":
        asked, districts = self._prompt(rules), gestures.districts(gesture)
        if gesture == BACK:
            return {"type": "undo"}
        if rules.over or len(districts) > 1:
            raise _meaningless()
        if remedy := mismatch.command(asked, gesture):
            return remedy
        if asked.get("about") == "knock_down":
            return self._answer_knock_down(gesture, districts, asked["seat"])
        if gesture == OK and asked["ask"] in ("question", "cars"):
            return {"type": "accept" if asked["ask"] == "question" else "count_cars"}
        if gesture == OK | HELD:
            return {"type": "overrule" if rules.roads and rules.roads[-1].breach else "enter"}
        if gesture == BACK | HELD:
            return {"type": "report_fall"}
        if not (districts and rules.roads):
            raise _meaningless()
        return dialogs.correct(scene, rules) if gesture & HELD else _contradict(scene, rules, asked)

    def _prompt(self, state: State) -> dict:
        asked = prompt(state)
        if self._blame_shifted and asked.get("about") == "knock_down":
            asked["seat"] = 1 - asked["seat"]
        return asked

    def _answer_knock_down(self, gesture: int, districts: list[str], seat: int) -> "Command | None":
        """The districts' buttons are 1 to 4, and held they are 5 to 8. OK is none."""
        if gesture == OK | HELD:
            self._blame_shifted = not self._blame_shifted
            return None
        if gesture == BACK | HELD:
            self._payment = (self._payment + 1) % len(_PAYMENTS)
            return None
        if not districts and gesture != OK:
            raise _meaningless()
        pieces = DISTRICTS.index(districts[0]) + 1 + len(DISTRICTS) * bool(gesture & HELD) if districts else 0
        command = {"type": "pay", "pieces": pieces, "seat": seat}
        return dict(command, material=_PAYMENTS[self._payment]) if self._payment else command


def _back_key(state: State) -> "list[Key]":
    return [(screen_text.BACK, "Undo")] if state.steps else []


def _keys(state: State, asked: dict) -> "list[Key]":
    ask, road = asked["ask"], state.open_road()
    if asked.get("about") == "knock_down":
        return list(_KNOCK_DOWN_KEYS)
    keys = _back_key(state)
    if asked.get("about") == "stranded":
        return [(screen_text.OK, "End the game")] + keys
    if ask == "question":
        return [(screen_text.OK, "Yes"), (screen_text.DISTRICT, "No")] + keys
    if ask == "mend":
        return keys + [(screen_text.HOLD_DISTRICT, "Correct it"), (screen_text.HOLD_OK, "Let it stand")]
    if ask == "cars":
        keys.insert(0, (screen_text.OK, "Done"))
    if (
        road
        and not state.over
        and road.height >= state.lowest_junction()
        and "no_junctions" not in state.variants
    ):
        keys.insert(0, (screen_text.DISTRICT, "Not a junction" if road.junction else "That was a junction"))
    return keys


def _contradict(scene: Scene, state: State, asked: dict) -> "Action":
    """A tap on any district says no to a question. With none, it says that the column bears a junction."""
    road, about = state.roads[-1], asked.get("about")
    if about in ("junction", "branch"):
        return {"type": "reject"}
    if about == "road":
        if not road.rivals:
            return dialogs.correct(scene, state)
        rival = road.rivals[0]
        if "height" not in rival:
            return {"type": "undo"}
        return dict({name: rival[name] for name in ("height", "base") if name in rival}, type="correct")
    if about or road.height < state.lowest_junction():
        raise _meaningless()
    return {"type": "correct", "junction": not road.junction}


def _meaningless() -> Refused:
    return Refused("That press does nothing here.")
