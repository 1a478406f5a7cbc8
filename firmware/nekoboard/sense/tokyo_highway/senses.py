"""Tokyo Highway's senses. A turn is many small changes of load, and each is weighed once it is stable.

The strips play no part, as they cannot see tweezers.
"""

from math import sqrt

from nekoboard.frame import Frame
from nekoboard.games.tokyo_highway import pieces as box
from nekoboard.games.tokyo_highway.state import State
from nekoboard.sense import contract
from nekoboard.sense.classifier import DETECTING, REPORTING, EpisodeClassifier
from nekoboard.sense.room_watch import RoomWatch
from nekoboard.sense.scales import Scales
from nekoboard.sense.table_watch import TableWatch
from nekoboard.sense.tokyo_highway.inventory import Inventory
from nekoboard.sense.tokyo_highway.params import Params
from nekoboard.sense.tokyo_highway.release import ReleaseDetector
from nekoboard.sense.tokyo_highway.tracker import MoveTracker
from nekoboard.ticks import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    Base = contract.Senses[State]
else:
    Base = contract.Senses


class Senses(Base):
    def __init__(self, rig: dict, pieces: dict | None, overrides: dict | None = None) -> None:
        params = self._params = Params(overrides)
        measured = pieces or box.usual()
        self._measured = dict({name: measured[name] for name in box.SIZES_MM}, type="measured")
        self.scales = Scales(rig, params=params)
        self._inventory = Inventory(rig, measured, bool(pieces), params)
        piece_g = params.mismatch_piece_share * min([measured[name] for name in box.WEIGHTS_G])
        self._table = TableWatch(self.scales, rig, params.empty_plate_g, piece_g)
        self._room = RoomWatch(self.scales, self._signals)
        self._release = ReleaseDetector(self.scales, params)
        self._tracker = MoveTracker(self.scales, self._release, self._inventory, params)
        self.classifier = EpisodeClassifier(self.scales, self._tracker)
        self._answered_at = 0  # the last knock-down, in `Scales.frames`
        self._fell_in = -1  # the number of its episode
        self._resumed_unsteady = False

    def feed(self, frame: Frame) -> None:
        self.scales.feed(frame)

    def think(self) -> dict | None:
        scales, state, classifier = self.scales, self._inventory.state, self.classifier
        self.still, self.busy = not (scales.episode.open or classifier.state == REPORTING), False
        if scales.just_opened():
            self.busy = True
            return None
        if observation := scales.health.poll():
            self._tracker.error.episode = None  # a plate may have rejoined at another level
            return observation
        if not (state.measured or state.over):
            return self._measured
        if self._room.due(self._tracker.error.mg):
            self._room.look()
            self.busy = True
            return None
        if self._room.given_up != state.given_up:
            return {"type": "unsteady", "given_up": self._room.given_up}
        self._table.step(state)
        if self.still:
            return self._while_idle()
        was_open, slicing = scales.episode.open, classifier.state in (DETECTING, REPORTING)
        reviewing = was_open and not slicing and scales.stability.due()
        # The release is watched every other frame: between the reviews, to keep a step short.
        if was_open and not (scales.episode.frame & 1 if slicing else reviewing):
            self._release.watch()
            if not slicing and self._release.stepped_plates and self._tracker.has_waited():
                classifier.report(self._tracker.after_waiting())
        observation = classifier.step(not state.over)
        if (
            was_open
            and not (scales.episode.open or self._inventory.loose)
            and self._table.check.is_being_mended()
        ):
            classifier.reset()  # what changed during a power cut is being put right, which is no move
        self.busy = classifier.busy or reviewing
        return observation

    def follow(self, rules: State, event: dict) -> None:
        kind, tracker = event["type"], self._tracker
        self._table.follow(rules, event)
        if not (rules.can_redo or kind == "redone"):
            self._inventory.forget_undone()
        if kind == "game_started":
            self.scales.health.report_again()
            self._inventory.adopt(rules, True)
            tracker.begin_afresh()
        elif kind == "road_built" and "by" in event:
            self.classifier.reset()
            tracker.account_for_loose()
            self._inventory.set_stack(None)
        elif kind == "knocked_down":
            self._fell_in = -1 if "by" in event else self.scales.episode.number
        elif kind == "penalty" or (kind == "answered" and event["about"] == "knock_down"):
            self._inventory.awaits_repair = event.get("by") == "players" and not tracker.is_in_order()
            self._answered_at = self.scales.frames
        elif kind == "answered" and event["about"] == "load":
            # The players have said to go on regardless, or the difference has gone.
            if "by" in event or tracker.loose_is_slight():
                tracker.account_for_loose()
        elif kind == "cars_counted" or (kind == "corrected" and ("height" in event or "base" in event)):
            # What they undid on the way is part of the corrected road.
            if not (tracker.waiting or self.classifier.state == REPORTING):
                tracker.account_for_loose()
        elif rules.over:
            self.classifier.reset()

    def adopt(self, rules: State) -> None:
        self.classifier.reset()
        self._table.adopt(rules, None if self._inventory.state.over else self._inventory.standing_g[:])
        self._inventory.adopt(rules, False)
        self._tracker.begin_afresh()

    def resume(self, rules: State, tare: dict | None) -> None:
        self._inventory.adopt(rules, True)
        self._tracker.begin_afresh()
        self._table.resume(rules, tare)
        self._room.given_up = list(rules.given_up)
        self._resumed_unsteady = bool(rules.given_up) and not rules.over

    def net_g(self) -> list[float]:
        return [mg / 1000 for mg in self.scales.net_mg]

    def command(self, command: dict) -> None:
        """The rules carry out every correction themselves, and `follow` is told of it."""

    def _signals(
        self, variance_g2: float, wander_g: float, _vibration_g: float
    ) -> list[tuple[str, float, float]]:
        """For `RoomWatch`. A road that is given up is still called if it is seen, but as a question."""
        params = self._params
        signal_g = self._inventory.resolved_g(params)
        # Hands on three plates pass for wander too. It counts only while weighings are lacking.
        episode, error = self.scales.episode, self._tracker.error
        if error.is_learnt() and not (episode.open and episode.frame > params.unweighed_frames):
            wander_g = 0
        sigma_g = max(sqrt(variance_g2 / params.weighing_frames + wander_g**2), error.mg / 1000)
        if self._resumed_unsteady and not error.is_learnt():  # only moves can show that the room is calm
            sigma_g = max(sigma_g, signal_g)
        return [("placement", signal_g, sigma_g), ("moved", signal_g, sigma_g)]

    def _while_idle(self) -> dict | None:
        """This and its callees have few locals, as MicroPython puts a large call frame on the heap."""
        state = self._inventory.state
        if self._tracker.error.episode != self.scales.episode.number and self.scales.ready:
            self._tracker.error.start()
        if state.over or not (self._begin_report(state) or self._tracker.waiting):
            return self._poll_table(state)
        return None

    def _begin_report(self, state: State) -> bool:
        """Of a move that has waited long enough, or that came before the game could begin."""
        if self._tracker.has_waited():
            self.classifier.report(self._tracker.after_waiting())
        elif first_move := self._table.take_first_move(state):
            self._report_first_move(first_move)
        return self.classifier.state == REPORTING

    def _report_first_move(self, load: list[float]) -> None:
        self.classifier.report(self._tracker.after_release(load, [], False, True))

    def _poll_table(self, state: State) -> dict | None:
        table = self._table
        if state.rebuilding() or (self._inventory.awaits_repair and not self._has_rested()):
            return table.poll_zeros(state, self._inventory.standing_g)
        observation = table.poll(state, self._inventory.standing_g)
        self.busy = table.weighed or observation is not None
        if table.weighed:
            self._drop_spent_loose()
        return observation

    def _has_rested(self) -> bool:
        """Since the later of the last touch and the answer to a knock-down."""
        if self.scales.episode.number == self._fell_in:  # the ruin is untouched, so its repair is yet to come
            return False
        frames = (self.scales.frames - self._answered_at) & TICKS_MASK
        return min(frames, self.scales.baseline.idle_frames) >= self._params.repair_frames

    def _drop_spent_loose(self) -> None:
        """If the plates bear what stands, a loose load that is slight, or left by a repair, is an error."""
        inventory = self._inventory
        if not self._table.check.differs and (inventory.awaits_repair or self._tracker.loose_is_slight()):
            inventory.replace_loose(None)
        inventory.awaits_repair = False
