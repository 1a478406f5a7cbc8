"""Wires the parts together, and does one frame's work. Nothing else knows them all."""

import gc
import time

from nekoboard.drivers import restarts
from nekoboard.drivers.hardware import Hardware
from nekoboard.frame import Frame
from nekoboard.games import NAMES
from nekoboard.games.contract import Refused
from nekoboard.layout import BUTTONS, FRAMES_PER_S
from nekoboard.link.command_log import CommandLog
from nekoboard.link.link import Link
from nekoboard.panel.panel import Panel
from nekoboard.referee import Referee
from nekoboard.store import setup, spare_copy
from nekoboard.store.store import Store
from nekoboard.wire.fields import Malformed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from nekoboard.update.receiver import Receiver
    from nekoboard.workshop.bench import Bench

_STEPS_BETWEEN_COLLECTIONS = 30 * FRAMES_PER_S  # a host that streams frames makes garbage, but no commit
_MOST_BUSY_STEPS = 3 * FRAMES_PER_S // 4
_STEPS_TO_SEND_A_REPLY = FRAMES_PER_S // 4
_STEPS_OF_A_TRIAL = 10 * FRAMES_PER_S  # new firmware that has run this long is kept
_STEPS_TO_DRAW_THE_GAME = FRAMES_PER_S  # a dialog would keep that code out of the trial
_LEAST_LOAD_G = 3  # on one plate: more than its weighing errors add up to in a game
_BENCH_IS_HELD = "The board is being calibrated, taught or examined. Finish that first."
# The drivers withhold every bad reading, so to the senses any fault is silence.
_FAULT_NAMES = {"frozen": "frozen", "saturated": "saturated", "line_held": "stuck"}


class App:
    def __init__(self, hardware: Hardware, resume: bool, tuned: bool = True) -> None:
        """Unless `tuned` the stored sensing parameters are not used, as they may have caused a crash."""
        self._hardware = hardware
        self._frame = Frame()
        self._frame.t_ms = _now_ms()
        self._store = store = Store(self._frame.t_ms, hardware.random_bytes)
        hardware.watchdog.feed()  # the longest game takes seconds to read
        chosen = store.settings.get("game", NAMES[0])
        self._game = game = chosen if chosen in NAMES else NAMES[0]
        self._command_log = CommandLog(store.journal)
        self._busy_steps = 0  # in a row, up to _MOST_BUSY_STEPS
        self._link = Link(
            store, game, self._execute, hardware.unique_id, hardware.random_bytes, hardware.console
        )
        self._link.serve("rig", lambda _: self._rig, needs_key=False)
        self._link.serve("pieces", lambda _: self._pieces, needs_key=False)
        self._link.serve("params", lambda _: self._params, needs_key=False)
        self._link.serve("witness", self._command_log.report)
        self._link.serve("bench", self._ask_bench)
        self._link.serve("vitals", self._measure_vitals)
        self._link.serve("update", self._ask_receiver)
        self._receiver: Receiver | None = None
        self._bench: Bench | None = None
        self._load_before_bench: tuple[Sequence[int], dict[str, float]] | None = None
        self._steps_to_restart = 0
        self._spare = False  # the last step left time for the link
        self._cold = True  # a commit or a collection has emptied the caches, so the next step will be slow
        journalled = store.journal.last_game()
        self._set_up(journalled if resume else [], tuned)

    def upkeep(self, outcome: str) -> "Iterator[None]":
        """A slice goes with each of the first steps. `outcome` is from `spare_copy.tidy`."""
        yield
        if outcome:
            self._load_receiver().report(outcome)
        if outcome == spare_copy.TRIAL:
            if not self._link.has_radio:
                raise OSError("Bluetooth would not start, so no later update could come")
            for step in range(_STEPS_OF_A_TRIAL):
                if step == _STEPS_TO_DRAW_THE_GAME:
                    self._load_receiver().show_trial()
                if self._steps_to_restart:  # a restart now would be taken for a failure
                    self._steps_to_restart = _STEPS_TO_SEND_A_REPLY
                yield
            spare_copy.end_trial()
            self._load_receiver().report("updated")
        checking = spare_copy.checking()
        while not (self._spare and next(checking, True)):
            yield

    def step(self) -> None:
        """One frame. While nothing happens on the board, it allocates nothing."""
        frame, referee = self._frame, self._referee
        self._hardware.sensors.read(frame)
        self._link.frames.offer(frame)
        if self._steps_to_restart:
            self._count_down_to_restart()
        if self._bench:
            self._run_bench(self._bench)
            return
        # A step has time for one slice of work. The referee's comes first, then the panel's, then the link's.
        spare = (not referee or self._run_referee(referee, frame)) and not self._cold
        if spare:
            spare, self._busy_steps = self._run_panel(frame.t_ms, True), 0
        elif self._busy_steps < _MOST_BUSY_STEPS:
            self._busy_steps += 1
            self._run_panel(frame.t_ms, False)
        else:  # a late step is better than lights that freeze while the referee thinks for long
            self._run_panel(frame.t_ms, self._panel.lights_are_late(frame.t_ms))
        self._spare = spare
        self._cold = False
        self._link.step(frame.t_ms, spare)
        if self._receiver and self._receiver.active:
            self._receiver.step(frame.t_ms, spare)
        if not referee:
            self._commit_or_collect(frame.t_ms, self._panel.may_stall())
        elif not referee.busy:
            # A commit or a collection pauses the pod, and loses frames.
            self._commit_or_collect(frame.t_ms, referee.senses.still and self._panel.may_stall())

    def _run_referee(self, referee: Referee, frame: Frame) -> bool:
        """Returns whether the step still has time to spare."""
        referee.step(frame)
        self._command_log.step(frame.t_ms, referee.senses.still)
        if not referee.busy and referee.needs_new_game():
            seed = self._new_seed()
            self._command_log.add(frame.t_ms, referee.rules.setup, seed)
            referee.start_another(seed)
        return not referee.busy

    def _new_seed(self) -> int:
        return int.from_bytes(self._hardware.random_bytes(3), "little")

    def _set_up(self, journalled: list[bytes], tuned: bool = True) -> None:
        """Build all that depends on the rig and the pieces. With no rig there is no referee."""
        game = self._game
        self._rig, self._pieces = rig, pieces = setup.load_rig(game), setup.load(game, "pieces")
        self._params = setup.load(game, "params") if tuned else None
        self._panel = Panel(game, rig, self._store.settings)
        self._panel.status.set("uncalibrated", rig is None)
        self._stuck_buttons = 0
        self._steps_to_collection = 0
        feed = self._hardware.watchdog.feed
        values = self._params["params"] if self._params else None
        self._referee = None
        if rig:
            self._referee = Referee(game, rig, pieces, self._announce, self._diagnose, feed, params=values)
            self._open_game(self._referee, journalled)

    def _open_game(self, referee: Referee, journalled: list[bytes]) -> None:
        if journalled:
            try:
                referee.resume(journalled)
            except Malformed as reason:
                print(f"The last game is not resumed: {reason}")
            else:
                if not setup.outdates_the_game(self._store, self._game):
                    referee.record({"type": "resumed"})
                    return
        try:
            self._execute(self._store.settings.get("setup." + self._game, {"type": "new_game"}))
        except (Refused, Malformed):
            self._execute({"type": "new_game"})
        if self._load_before_bench:
            referee.weigh_against(*self._load_before_bench)

    def _execute(self, command: dict) -> None:
        """A game's command, from the buttons or from a host. May raise `Refused`."""
        referee, seed, seen = self._referee, None, command.pop("seen", None)
        if self._bench:
            raise Refused(_BENCH_IS_HELD)
        if referee and seen:
            referee.settle()
            same_game = seen["game_number"] == self._store.journal.position()[0]
            referee.refuse_if_stale(command, seen["seq"] if same_game else None)
        if command["type"] == "choose_game":
            self._choose_game(command.get("game", self._game))
            return
        if referee is None:
            raise Refused("The board is not calibrated: run nekoboard calibrate.")
        if command["type"] == "new_game":
            seed = self._new_seed()
            referee.start(command, seed)
            self._store.settings.set("setup." + self._game, referee.rules.setup)
        else:
            referee.command(command)
        self._command_log.add(self._frame.t_ms, command, seed)

    def _choose_game(self, game: str) -> None:
        """A restart is the one way to get the other game's code out of memory. It waits for the reply."""
        if game == self._game:
            return
        if self._referee and self._referee.rules.played and not self._referee.rules.over:
            self._execute({"type": "abandon"})
        self._store.settings.set("game", game)
        self._restart_soon()

    def _restart_soon(self) -> None:
        self._steps_to_restart = _STEPS_TO_SEND_A_REPLY

    def _count_down_to_restart(self) -> None:
        self._store.commit()
        self._steps_to_restart -= 1
        if not self._steps_to_restart:
            restarts.restart()

    def _announce(self, event: dict, packed: bytes) -> None:
        assert self._referee
        if event["type"] == "game_started":
            self._stuck_buttons = 0  # so that they are reported again in the new journal
        self._store.journal.append(event, packed, self._frame.t_ms)
        self._panel.announce(event, self._referee.rules)

    def _diagnose(self, part: str, number: int) -> str | None:
        sensors = self._hardware.sensors
        health = (sensors.cells if part == "cell" else sensors.strips).health
        return _FAULT_NAMES.get(health.fault(number) or "")

    def _report_buttons(self, referee: Referee) -> None:
        stuck = self._hardware.buttons.stuck
        for number in range(BUTTONS):
            if (stuck ^ self._stuck_buttons) >> number & 1:
                event = {"type": "sensor_well", "part": "button", "number": number}
                if stuck >> number & 1:
                    event.update({"type": "sensor_fault", "fault": "stuck"})
                referee.record(event)
        self._stuck_buttons = stuck

    def _run_panel(self, now_ms: int, spare: bool) -> bool:
        """Returns whether the step still has time to spare."""
        panel = self._panel
        if spare:
            panel.status.set("pairing", self._link.keys.pairing_open)
            panel.status.set("storage", self._store.trouble)
            panel.fit_screen(self._hardware.screen.present)
        command = panel.step(now_ms, self._buttons_down(), self._referee and self._referee.rules, spare)
        if command:
            self._run_pod_command(command, now_ms)
        self._hardware.buzzer.sound(panel.tone_hz)
        if panel.lights_changed:
            self._hardware.lights.offer(panel.lights)
            self._link.lights.offer(panel.lights)
        return spare and not (command or panel.busy or self._update_displays())

    def _update_displays(self) -> bool:
        """Returns whether that took the step's spare time."""
        self._hardware.screen.offer(self._panel.screen.pixels)
        self._link.screen.offer(self._panel.screen.text)
        return self._hardware.update_displays()

    def _buttons_down(self) -> int:
        buttons = self._hardware.buttons
        down = buttons.read()
        if down:
            self._hardware.screen.wake()
        # Before the panel sees a stuck button drop out, which it would take for a release.
        if buttons.stuck != self._stuck_buttons and self._referee:
            self._report_buttons(self._referee)
        return down

    def _run_pod_command(self, command: dict, now_ms: int) -> None:
        kind = command["type"]
        if kind == "allow_pairing":
            self._link.allow_pairing(now_ms)
        elif kind == "forget_hosts":
            self._link.forget_hosts()
        elif kind == "allow_update":
            self._load_receiver().allow(command["yes"])
        else:
            try:
                self._execute(command)
            except Refused as refusal:
                self._panel.refuse(str(refusal))

    def _measure_vitals(self, _: None) -> "Iterator[None]":
        from nekoboard.workshop import vitals

        return vitals.take(self._hardware.pacer, self._frame)

    def _ask_receiver(self, offer: dict | None) -> dict:
        return self._load_receiver().answer(offer, self._frame.t_ms)

    def _load_receiver(self) -> "Receiver":
        if not self._receiver:
            from nekoboard.update.receiver import Receiver

            self._receiver = Receiver(self._open_dialog, self._hindrance_to_update, self._restart_soon)
            self._link.send_firmware_to(self._receiver)
        return self._receiver

    def _open_dialog(self, *dialog_and_arguments: "Any") -> None:
        self._panel.open(*dialog_and_arguments)

    def _hindrance_to_update(self) -> str:
        if self._bench:
            return _BENCH_IS_HELD
        if self._referee and self._referee.rules.played and not self._referee.rules.over:
            return "A game is in progress. Finish or abandon it first."
        return ""

    def _ask_bench(self, request: dict) -> object:
        from nekoboard.workshop.bench import Bench

        if self._receiver and self._receiver.active:
            raise Refused("The board is being updated. Wait for that, or press Back on it.")
        bench = self._bench or Bench(self._hardware, self._store, self._frame.t_ms)
        answer = bench.answer(request)
        if not self._bench:
            self._note_load()
        self._bench = bench  # only now, as a request that is refused must not stop the game
        self._panel.say("Setting up", "Follow the computer and the lights.")
        return answer

    def _note_load(self) -> None:
        """A new calibration begins a new game, which must not tare in the towers that stand."""
        referee, self._load_before_bench = self._referee, None
        if referee and referee.senses.still and max(referee.net_g().values()) > _LEAST_LOAD_G:
            self._load_before_bench = self._frame.loads[:], referee.net_g()

    def _run_bench(self, bench: "Bench") -> None:
        """The referee gets no frames. Afterwards a new one resumes the game, as after a power cut."""
        now_ms, lights = self._frame.t_ms, bench.lights
        bench.step(self._frame)
        self._link.step(now_ms)
        if not bench.held:
            self._bench = None
            self._show(bytes(len(lights)))
            if self._referee:
                self._referee.record({"type": "paused"})
            self._set_up(self._referee.packed_events if self._referee else [])
        elif bench.lights is not lights:
            self._show(bench.lights)
        elif not self._update_displays():
            self._commit_or_collect(now_ms, may_stall=True)

    def _show(self, rgb: bytes) -> None:
        self._hardware.lights.show(rgb)
        self._link.lights.offer(rgb)

    def _commit_or_collect(self, now_ms: int, may_stall: bool) -> None:
        """Write to flash or collect garbage, if either is due. Never both in one step."""
        if self._store.step(now_ms, may_stall):
            self._steps_to_collection, self._cold = 0, True
        elif self._steps_to_collection:
            self._steps_to_collection -= 1
        elif may_stall:
            self._steps_to_collection, self._cold = _STEPS_BETWEEN_COLLECTIONS, True
            gc.collect()


def _now_ms() -> int:
    return time.ticks_ms()  # pyright: ignore[reportReturnType] (ticks are integers)
