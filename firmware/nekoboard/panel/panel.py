"""The lights, the screen, the buzzer and the buttons, as the app sees them."""

from nekoboard.games.contract import Refused, Rules
from nekoboard.panel import colors, contract, dialogs, gestures, glyphs, menu, screen_text, sound
from nekoboard.panel.animation import Animation
from nekoboard.panel.dialog_runner import DialogRunner
from nekoboard.panel.scene import TICK, WHOLE, Scene
from nekoboard.panel.screen_writer import ScreenWriter
from nekoboard.panel.status import Status
from nekoboard.ticks import elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from nekoboard.panel.contract import Action, Dialog, Tune
    from nekoboard.panel.screen_text import ScreenText
    from nekoboard.store.settings import Settings
    from nekoboard.wire.types import Rig

NOTICE_MS = 1600
REFUSAL_MS = 400
READING_MS = 3000  # a notice's words stay longer than its lights

_TUNES = {
    "undone": sound.UNDONE,
    "sensor_fault": sound.TROUBLE,
}


class Panel:
    """After each `step`, show `lights` if `lights_changed`, sound `tone_hz`, and show `screen`."""

    def __init__(self, game: str, rig: "Rig | None", settings: "Settings") -> None:
        self.status = Status(rig)
        self.screen = ScreenWriter()
        self._has_screen = False  # with none, the text is kept for hosts but not laid out
        self._game = game
        self._ui = contract.load(game)
        self._preferences = menu.Preferences(settings)
        self._gestures = gestures.Gestures()
        self._player = sound.Player()
        self._dialogs = DialogRunner(self._play, self._redraw)
        self._scene = Scene(rig)  # of the game, or of the open dialog
        self._notice = Scene(rig)
        self._shown = Scene(rig)
        self._animation = Animation(self._shown)
        self._notice_ms = 0  # how long the notice is to show; 0 if there is none
        self._notice_since_ms = 0
        self._notice_worded = False  # the screen still shows the notice
        self._now_ms = 0
        self._rules: Rules | None = None
        self._chime_due = False
        # Unlike `rules.played`, it stays true if every move is undone, so that abandoning is still confirmed.
        self._played = False
        self._scene_stale = True
        self._drawing: Iterator[None] | None = self._draw()
        self.lights = self._animation.rgb  # red, green and blue for each LED, in the order of `layout`
        self.lights_changed = False
        self._lights_unsent = False
        self.tone_hz = 0
        self.busy = False  # the last step drew a slice of a scene

    def step(self, now_ms: int, button_mask: int, rules: Rules | None, may_draw: bool = True) -> dict | None:
        """The command that the buttons have just given, if any. `rules` is None if there is no game."""
        self._now_ms = now_ms
        if rules is not self._rules:
            self._rules = rules
            self._played |= bool(rules and rules.played)
            self._redraw()
        command = None
        if button_mask or self._gestures.down or self._dialogs.dialog:
            command = self._listen(button_mask)
        self.busy = self.lights_changed = False
        if may_draw:
            self._update_picture(now_ms)
        self.tone_hz = self._player.step(now_ms)
        return command

    def fit_screen(self, present: bool) -> None:
        """Cheap enough for every step."""
        if present != self._has_screen:
            self._has_screen = present
            self._redraw()

    def may_stall(self) -> bool:
        """Whether a pause now would neither lengthen a note nor leave the lights out of date."""
        return not (self.tone_hz or self._drawing or self._lights_unsent)

    def lights_are_late(self, now_ms: int) -> bool:
        return self._lights_unsent or self._drawing is not None or self._animation.is_due(now_ms)

    def announce(self, event: dict, rules: Rules) -> None:
        kind = event["type"]
        self._played = rules.played or (self._played and kind != "game_started")
        self.status.hear(event)
        more_given_up = rules.given_up and set(rules.given_up) - set(self.status.given_up)
        self.status.given_up = rules.given_up
        self._play(self._ui.hear(event) or _TUNES.get(kind, ()))
        # The chime invites the first piece, so it waits until the plates can weigh one.
        if kind in ("game_started", "resumed"):
            self._chime_due = True
        elif kind == "tared" and self._chime_due:
            self._chime_due = False
            self._play(sound.READY)
        # The question about the load comes seconds late, perhaps while the players are already mending it.
        if kind in self._ui.interruptions and not rules.over and event.get("about") != "load":
            self._dialogs.end()
            self._notice_worded = False
        if kind == "sensor_fault":
            self._show_fault(event["part"])
        elif more_given_up:
            self.status.draw_unsteady(self._notice)
            self._show_notice(NOTICE_MS)
        elif self._ui.notice(self._notice, event):
            self._show_notice(NOTICE_MS)
        elif kind == "undone":
            self._notice_ms, self._notice_worded = 0, False
        self._redraw()

    def refuse(self, reason: str = "") -> None:
        """Say that the last command was not carried out."""
        self._play(sound.REFUSED)
        self._notice.copy(self._scene)
        self._notice.glyph(glyphs.CROSS, colors.WHITE)
        self._notice.text = screen_text.message("", "Not now", reason)
        self._show_notice(REFUSAL_MS)

    def open(self, dialog: "Callable[..., Dialog[None]] | None", *arguments: object) -> None:
        """Begin a dialog that no press asked for, in place of any other. It is given the scene first."""
        self._dialogs.end()
        if dialog:
            self._dialogs.begin(self._now_ms, dialog(self._scene, *arguments))

    def say(self, headline: str, detail: str) -> None:
        """For when the panel is not being stepped. Lays the words out at once, which takes a long step."""
        self.screen.write(screen_text.message(screen_text.titled(self._game), headline, detail))
        while self.screen.step():
            pass

    def _update_picture(self, now_ms: int) -> None:
        if self._notice_ms or self._notice_worded:
            self._expire_notice()
        if self.status.changed:
            self.status.changed = False
            self._redraw()
        if self._drawing:
            self.busy = True
            self._draw_a_slice()
        elif self._lights_unsent:
            self._lights_unsent = False  # this step is left free for the LEDs, which come before the screen
        elif self._has_screen:
            self.busy = self.screen.step()
        if self._animation.step(now_ms):
            self.lights, self.lights_changed, self._lights_unsent = self._animation.rgb, True, True

    def _show_fault(self, part: str) -> None:
        """Show the sign at once. Afterwards it alternates with the game."""
        if part == "button" and self._gestures.down:
            self._gestures.cancel()
            self._dialogs.end()  # the stuck button may have begun it
        self.status.draw_fault(self._notice)
        self._show_notice(NOTICE_MS)

    def _listen(self, button_mask: int) -> dict | None:
        before, primed = self._gestures.down, self._gestures.primed
        gesture = self._gestures.step(self._now_ms, button_mask)
        if button_mask != before:
            self._redraw(game_too=not button_mask)
            if not before:
                self._play(sound.CLICK)
            if button_mask & ~before:
                self._notice_ms, self._notice_worded = 0, False
        elif gesture or self._gestures.primed != primed:
            self._play(sound.HOLD_HEARD)
            self._redraw()
        if self._dialogs.dialog:
            return self._dialogs.step(self._now_ms, gesture)
        if not gesture:
            return None
        try:
            meaning = self._meaning(gesture)
        except Refused as refusal:
            self.refuse(str(refusal))
            return None
        if meaning is None or isinstance(meaning, dict):
            return meaning
        return self._dialogs.begin(self._now_ms, meaning)

    def _meaning(self, gesture: int) -> "Action | None":
        if gesture == gestures.MENU:
            return self._menu()
        if gesture == gestures.MORE and self._has_screen:
            return self._more(self._rules) if self._rules else self._menu()
        if self._rules is None:
            raise Refused("The board is not calibrated.")
        self._ui.mashed = self._gestures.mashed()
        try:
            return self._ui.press(gesture, self._scene, self._rules)
        except Refused:
            if gesture == gestures.OK and self._rules.can_redo:
                return {"type": "redo"}
            if gesture == gestures.OK and not self._played:
                return self._new_game(self._rules)
            raise

    def _more(self, rules: Rules) -> "Dialog[None]":
        if (yield from menu.more(self._scene, self._ui.more(self._scene, rules), rules.can_redo)):
            yield from self._menu()

    def _menu(self) -> "Dialog[None]":
        gesture = yield from menu.leaving_gesture(self._scene, self._preferences)
        if gesture & gestures.HELD:
            # Even with no rules: a board that is not calibrated for this game must be able to go back.
            game = yield from menu.chosen_game(self._scene, self._game)
            if game not in (None, self._game) and (yield from self._abandoned_if_in_play()):
                yield 0  # a step carries one command, and `abandon` may have come first
                yield {"type": "choose_game", "game": game}
        elif gesture and self._rules:
            yield from self._new_game(self._rules)

    def _new_game(self, rules: Rules) -> "Dialog[None]":
        if (yield from self._abandoned_if_in_play()):
            yield from self._ui.set_up(self._scene, rules.setup)

    def _abandoned_if_in_play(self) -> "Dialog[bool]":
        """Abandon a game in progress, if the players confirm it. Returns False if they do not."""
        if self._played and self._rules and not self._rules.over:
            if not (yield from dialogs.confirmed(self._scene, "Abandon this game?")):
                return False
            yield {"type": "abandon"}
        return True

    def _play(self, tune: "Tune") -> None:
        if not self._preferences.muted:
            self._player.play(tune)

    def _show_notice(self, length_ms: int) -> None:
        self._notice_ms, self._notice_since_ms = length_ms, self._now_ms
        self._notice_worded = bool(self._notice.text["headline"])
        self._redraw()

    def _expire_notice(self) -> None:
        shown_ms = elapsed_ms(self._now_ms, self._notice_since_ms)
        if self._notice_ms and shown_ms >= self._notice_ms:
            self._notice_ms = 0
            self._redraw()
        if shown_ms >= READING_MS:
            self._notice_worded = False
            self._redraw()

    def _redraw(self, game_too: bool = True) -> None:
        self._scene_stale |= game_too
        self._drawing = self._draw()

    def _draw_a_slice(self) -> None:
        for _ in self._drawing or ():
            return
        self._drawing = None

    def _draw(self) -> "Iterator[None]":
        yield  # so that a press which gives a command is drawn with its outcome
        if self._scene_stale and not self._dialogs.dialog:
            self._scene.clear()
            if self._rules:
                yield from self._ui.draw(self._scene, self._rules) or ()
            self._scene_stale = False
            yield
        shown, down = self._shown, self._gestures.down
        status_frames = self.status.frames(shown)
        shown.copy(self._notice if self._notice_ms else self._scene)
        if self._dialogs.dialog:
            status_frames = []
        elif status_frames and not self._rules:
            shown.counter(list(status_frames.pop(0)), TICK)
        if down & (gestures.OK | gestures.BACK):
            color = colors.CYAN if self._gestures.primed else colors.WHITE
            shown.glyph(glyphs.TICK if down & gestures.OK else glyphs.BACK, color)
        for district in gestures.districts(down):
            shown.bar(district, colors.WHITE, WHOLE)
        yield from self._animation.prepare(shown, status_frames, colors.DIMMINGS[self._preferences.dimming])
        self.screen.write(self._text())

    def _text(self) -> "ScreenText":
        """The scene's text, with what the panel itself has to say."""
        text = self._scene.text.copy()
        if not self._dialogs.dialog:
            self._add_board_text(text)
        if self._gestures.primed:
            text["corner"] = "Let go"
        # A notice does not cover a question, whose keys would then seem to answer the notice.
        if self._notice_worded and not (
            self._dialogs.dialog or (text["urgent"] and self._notice.text["urgent"])
        ):
            notice = self._notice.text
            text["headline"], text["detail"] = notice["headline"], notice["detail"]
            text["urgent"] = notice["urgent"]
        return text

    def _add_board_text(self, text: "ScreenText") -> None:
        rules, keys = self._rules, list(text["keys"])
        if rules and screen_text.OK not in dict(keys) and (rules.can_redo or not self._played):
            keys.insert(0, (screen_text.OK, "Redo" if rules.can_redo else "Choose a game"))
        # A question needs the room, and More can wait until it is answered.
        text["keys"] = keys + [screen_text.MORE_KEY] if self._has_screen and not text["urgent"] else keys
        warning = self.status.warning()
        if not rules:
            text["title"] = screen_text.titled(self._game)
            text["headline"], text["detail"] = warning or ("", "")
        elif self._chime_due and not (self._played or text["urgent"]):
            text["headline"], text["detail"] = "One moment", "Hands off the board until the chime."
        elif warning:
            text["corner"], text["detail"] = warning[0], text["detail"] or warning[1]
