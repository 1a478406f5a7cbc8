"""Nekojima's senses: wires the pipeline together."""

from nekoboard.frame import Frame
from nekoboard.games.nekojima.state import State
from nekoboard.sense import contract
from nekoboard.sense.classifier import REPORTING, EpisodeClassifier
from nekoboard.sense.nekojima import evidence
from nekoboard.sense.nekojima.cascade import Cascade
from nekoboard.sense.nekojima.detectors import Detection, Inventory, Params
from nekoboard.sense.nekojima.detectors.short_circuit import Coupling, LongWeighing, short_circuit
from nekoboard.sense.nekojima.entries import Entries
from nekoboard.sense.nekojima.fall_watch import FallWatch
from nekoboard.sense.nekojima.placement.placer import Placer
from nekoboard.sense.nekojima.reconciler import Reconciler
from nekoboard.sense.nekojima.signals import is_in_doubt, signals
from nekoboard.sense.nekojima.wired_touch import WiredTouchDetector
from nekoboard.sense.room_watch import RoomWatch
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Base = contract.Senses[State]
else:
    Base = contract.Senses

_STRUCTURE_EVENTS = ("placed", "corrected", "removed", "cat_hung", "cat_fell", "nest_placed", "moved")


class Senses(Base):
    def __init__(self, rig: dict, pieces: dict | None, overrides: dict | None = None) -> None:
        params = self._params = Params(overrides)
        wired = rig.get("cords") == "wired"
        placer = self.placer = Placer(rig, pieces, params)
        scales = self.scales = Scales(rig, placer, round(1000 * params.swinging_g), params)
        self._wired = WiredTouchDetector(scales, params) if wired else None
        self._inventory = Inventory(rig, pieces, placer.fit, params)
        reconciler = self._reconciler = Reconciler(scales, rig, self._inventory, params)
        self._room = RoomWatch(
            scales,
            lambda *room: signals(self._inventory, wired and not scales.health.failed_strips, params, *room),
        )
        self._cascade = Cascade(
            scales, self._inventory, placer, reconciler.table.tare, self._room, wired, params
        )
        self.classifier = EpisodeClassifier(scales, self._cascade)
        self._entries = Entries(scales, self._inventory, placer, reconciler)
        self._coupling = Coupling()
        self._short_circuit: Task | None = None
        self._rules = State()
        self._evidence: dict | None = None  # follows the call that it is for
        self._updates: list[Callable[[], None]] = []  # one a step, after the structure has changed
        self._falls = FallWatch(scales, self.classifier, self._inventory, params)

    def feed(self, frame: Frame) -> None:
        self.scales.feed(frame)
        if self._wired:
            self._wired.feed()

    def think(self) -> dict | None:
        self.busy, reporting = True, self.classifier.state == REPORTING
        if self._evidence:
            observation, self._evidence = self._evidence, None
            return observation
        if self.scales.just_opened():
            self.still = False
            return None
        if self._rules.over:
            self._reconciler.table.step(self._rules)
        if self._updates and not reporting:
            self._updates.pop(0)()
            return None
        self.still = not (self.scales.episode.open or reporting or self._entries.waiting)
        observation = None if self.scales.health.well else self.scales.health.poll()
        if not (observation or reporting or self._rules.over):
            if self.scales.episode.open and self._falls.due():
                return self._passed_on(self._falls.step())
            observation = self._urgent()
        observation = observation or self._next_slice(reporting)
        return self._passed_on(observation) if observation else None

    def follow(self, rules: State, event: dict) -> "Sliced[None]":
        kind = event["type"]
        self.placer.follow(rules.structure, event)
        if kind in ("placed", "corrected"):
            yield
        self.placer.expect(rules.turn.color)
        self._inventory.follow(rules, event)
        self._reconciler.follow(rules, event)
        self._entries.follow(event)
        if kind == "game_started":
            self.scales.health.report_again()
        elif kind == "corrected" and not event.get("poles"):
            self._cascade.drop_long_weighing()
            self._short_circuit = None
        if kind in _STRUCTURE_EVENTS or kind in ("set_up", "tared", "unsteady"):
            self._rebuild(rules)

    def adopt(self, rules: State) -> "Sliced[None]":
        if self._updates:
            self._inventory.add_up()  # the reconciler needs what stood until now
        self._reconciler.adopt(rules, self._rules)
        yield
        self._inventory.adopt(rules)
        self.classifier.reset()
        self._cascade.drop_long_weighing()
        yield
        self.placer.adopt(rules.structure)
        self._entries.reset()
        self._evidence = self._short_circuit = None
        self.placer.expect(rules.turn.color)
        self._rebuild(rules)

    def resume(self, rules: State, tare: dict | None) -> None:
        for _ in self.adopt(rules):
            pass
        self._reconciler.resume(rules, tare)
        self._room.given_up = list(rules.given_up)

    def net_g(self) -> list[float]:
        return [mg / 1000 for mg in self.scales.net_mg]

    def command(self, command: dict) -> None:
        mismatch = self._rules.mismatch
        if command["type"] in ("correct", "enter"):
            self._entries.add(command)
        elif command["type"] == "reconcile" and mismatch and mismatch["remedy"] != "redo":
            self._entries.reconcile(mismatch["remedy"])

    def _urgent(self) -> dict | None:
        """The calls besides falls that do not wait for a stable load."""
        if self._wired and self._wired.due():
            event = self._event_of("wired_touch", self._wired.read_edge(), None)
            return event if self._inventory.structure.denchuu else None
        if self._room.due():
            self._room.look()
        if self._room.given_up != self._rules.given_up:
            return {"type": "unsteady", "given_up": self._room.given_up}
        return None

    def _next_slice(self, reporting: bool) -> dict | None:
        """The oldest work first, so that calls keep their order."""
        if not reporting:
            if self._entries.waiting:
                return self._entries.step()
            if self._cascade.long_weighing and self._cascade.long_weighing.due():
                self._short_circuit = Task(self._ask_short_circuit(self._cascade.long_weighing))
            if task := self._short_circuit:
                self._short_circuit, self.still = None if task.advance() else task, False
                return task.result
            if not self.scales.episode.open:
                return self._while_idle()
        observation = self.classifier.step(not self._rules.over and not self._falls.called())
        self.busy = self.classifier.busy
        return observation

    def _while_idle(self) -> dict | None:
        reconciler = self._reconciler
        if first_move := reconciler.table.take_first_move(self._rules):
            self._entries.place(first_move, entered=False)
            return None
        # Not still until the load is checked, so that what the check journals shares the move's commit.
        self.busy = reconciler.has_work(self._rules)
        self.still = not self.busy
        had_uncounted = reconciler.uncounted
        observation = reconciler.poll(self._rules)
        if self.busy and (reconciler.uncounted or had_uncounted):
            self._updates = [self._set_loss_thresholds]
        self.busy = self.busy or observation is not None
        return observation

    def _passed_on(self, observation: dict | None) -> dict | None:
        if not (observation and self._reconciler.passes(self._rules, observation)):
            return None
        if self._room.given_up and is_in_doubt(observation, self._room.given_up):
            observation["sure"] = False
        if observation["type"] in evidence.CALLS:
            change_g = self._reconciler.check.change_g()
            self._evidence = evidence.evidence(self.scales, self._inventory.districts, change_g)
        return observation

    def _ask_short_circuit(self, weighing: LongWeighing) -> "Sliced[dict | None]":
        self._cascade.drop_long_weighing()
        if self._rules.over or "short_circuit" in self._room.given_up:
            return None
        yield from weighing.weigh(self._coupling, self._inventory)
        return self._event_of(
            "short_circuit", short_circuit(weighing, self._inventory, self._params), weighing
        )

    def _event_of(self, name: str, result: Detection | str, features: LongWeighing | None) -> dict | None:
        self.classifier.record(features, [(name, result)])
        return None if isinstance(result, str) else result.events[0]

    def _set_loss_thresholds(self) -> None:
        self._cascade.set_loss_thresholds(self._reconciler.uncounted)

    def _rebuild(self, rules: State) -> None:
        self._rules = rules
        self._inventory.rebuild(rules)
        self._inventory.pieces.scale = self.placer.scale()
        self.classifier.detect_again()
        self._falls.reset()
        self._updates = [self._inventory.add_up, self._set_loss_thresholds, self._inventory.add_up_moments]
