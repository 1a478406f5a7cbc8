"""Nekojima's side of the classifier: runs the detectors in order, and reports the first that fits."""

from nekoboard.sense import loads
from nekoboard.sense.detection import Detectors
from nekoboard.sense.nekojima.confirmation import Confirmation
from nekoboard.sense.nekojima.detectors import (
    Detection,
    Features,
    Inventory,
    Params,
    Reweighing,
    cat,
    collapse,
    move,
    nest,
    placement,
    removal,
    touch,
)
from nekoboard.sense.nekojima.detectors.placement import Placement
from nekoboard.sense.nekojima.detectors.short_circuit import LongWeighing
from nekoboard.sense.nekojima.placement.placer import Placer
from nekoboard.sense.nekojima.splitter import EpisodeSplitter
from nekoboard.sense.room_watch import RoomWatch
from nekoboard.sense.scales import Scales
from nekoboard.sense.tare import Tare
from nekoboard.sense.task import Report, Sliced, Task

# The more particular come first. Each row is one step's work, if its detectors can soon say no.
_ORDER = (
    (removal.removal_of_loose, removal.removal_of_newest, collapse.collapse_on_to_table, cat.cat_fell),
    (collapse.collapse_at_rest, collapse.drop, placement.placement_released_late),
    (placement.placement, placement.placement_exchanged),
    (collapse.collapse_unheard, cat.cat_released_late, nest.nest, cat.cat_hung),
    (move.move, touch.touch, touch.touch_firm, touch.touch_while_rocking),
)
# A cell that fails or recovers can pass for any light piece or for a fall, but hardly for a whole Denchuu.
_ORDER_IF_INTERRUPTED = ((removal.removal_of_loose, removal.removal_of_newest), (placement.placement,))
# The detectors of the calls that a rough room may cause to be given up.
_CALLS: dict[object, str] = {cat.cat_hung: "cat", cat.cat_fell: "cat", nest.nest: "nest", move.move: "moved"}
_CALLS |= {touch.touch: "cable_touch", touch.touch_firm: "cable_touch"}
_CALLS[touch.touch_while_rocking] = "cable_touch"
_SOON_FRAMES = 16  # a detection with less to wait may be accepted before its estimate has had a step
_RESULTS = (str, Detection)  # anything else is a slow detector's generator


class Cascade(Detectors):
    def __init__(
        self,
        scales: Scales,
        inventory: Inventory,
        placer: Placer,
        tare: Tare,
        room: RoomWatch,
        wired: bool,
        params: Params,
    ) -> None:
        super().__init__()
        self._scales, self._inventory, self._placer, self._tare = scales, inventory, placer, tare
        self._room, self._wired, self._params = room, wired, params
        self._splitter = EpisodeSplitter(scales, inventory, params)
        self._confirmation = Confirmation(params)
        self.long_weighing: LongWeighing | None = None  # of the last placement, until it is taken

    def detect(self, features: Features) -> "Sliced[Detection]":
        self._confirmation.backdate(features)
        detection = yield from self._first_that_fits(features)
        self._confirmation.shorten(detection, features)
        if detection.estimate and detection.settle_frames - features.stable_frames < _SOON_FRAMES:
            yield
            detection.estimate.advance()  # it copies the handling, which the next episode would overwrite
        return detection

    def accept(self, detection: Detection) -> "Report":
        scales, placed = self._scales, detection if isinstance(detection, Placement) else None
        if detection.split_level:
            self._splitter.note_split()
        else:
            self._splitter.reset()
            left_g = loads.greatest_g(detection.leaves) if detection.leaves and not detection.events else 0
            if left_g > self._inventory.pieces.lightest_pole_g / 2 and scales.interrupted():
                self._tare.request_check()
            if placed and placed.features:
                self.long_weighing = LongWeighing(scales, placed.features, self._params)
        self._inventory.accept(detection, scales.opened_at if detection.split_level else scales.frames)
        self.set_loss_thresholds(placed and placed.load)
        return self._report(detection)

    def while_moving(self) -> "Sliced[Detection | None] | None":
        too_brief = self._scales.stability.frames < self._params.weighing_frames
        return (self._splitter.while_moving() if too_brief else None) or self._placer.prepare()

    def while_confirming(self) -> None:
        self._splitter.extend_pause()
        self._confirmation.extend(self._scales.episode.frame)
        self._placer.slicer.follow_review()

    def drop_long_weighing(self) -> None:
        self.long_weighing = None

    def set_loss_thresholds(self, placed: list[float] | None = None) -> None:
        """Only what stands can collapse. A `placed` load stands already, though its event is yet to come."""
        inventory = self._inventory
        pole_g = self._params.loss_pole_share * inventory.pieces.lightest_pole_g
        for plate, excess_g in enumerate(inventory.excess_g(self._scales.net_mg)):
            loss_g = max(pole_g, collapse.cat_limit_g(plate, inventory, self._params))
            new_g = placed[3 * plate] if placed and placed[3 * plate] > loss_g else 0
            loaded = inventory.standing_g[plate] or new_g
            self._scales.episode.set_loss_threshold(
                plate, loss_g + max(excess_g - new_g, 0) if loaded else None
            )

    def _first_that_fits(self, features: Features) -> "Sliced[Detection]":
        result = yield from self._splitter.confirm_split(features)
        self._tried.append(("splitter", result))
        if not isinstance(result, str):
            return result
        skipped = self._room.given_up + (
            ["cable_touch"] if self._wired and not self._scales.health.failed_strips else []
        )
        for step, detectors in enumerate(_ORDER_IF_INTERRUPTED if features.interrupted else _ORDER):
            if step:
                yield
            for detector in detectors:
                if skipped and _CALLS.get(detector) in skipped:
                    continue
                result = detector(features, self._inventory, self._params)
                if not isinstance(result, _RESULTS):
                    result = yield from result
                self._tried.append((detector.__name__, result))
                if not isinstance(result, str):
                    if isinstance(result, Placement):
                        yield from self._prepare(result, features, "cable_touch" not in skipped)
                    return result
        self._tried.append(("unexplained", result := self._unexplained(features)))
        return result

    def _prepare(self, placed: Placement, features: Features, touches: bool) -> "Sliced[None]":
        """Wait longer if no release was seen, and begin the estimate while the placement is confirmed."""
        params, released = self._params, False
        yield
        if placed.settle_frames < params.settle_unsure_frames and not (placed.uses or features.interrupted):
            released = placement.release_seen(features, params)
            if not released:
                steady = self._inventory.steady_hands
                placed.settle_frames = params.settle_long_frames if steady else params.settle_unsure_frames
        if features.hides_tremor():
            placed.settle_frames = max(placed.settle_frames, params.settle_medium_frames)
        if placed.events or placed.uses:
            return
        placed.features = features
        placed.estimate = self._estimate(placed)
        placed.firm = self._inventory.pieces.taught and placed.settle_frames < params.settle_medium_frames
        yield from self._splitter.note_pause(features, released)
        if touches and not features.interrupted:
            result = touch.touch_while_placing(features, self._inventory, params)
            self._tried.append(("touch_while_placing", result))
            placed.touch = None if isinstance(result, str) else result.events[0]

    def _unexplained(self, features: Features) -> Detection:
        pieces, params = self._inventory.pieces, self._params
        if features.is_zero(features.change, params.unchanged_slack_g):
            pressed = features.pressed_g >= params.hand_g
            return Detection([], params.settle_medium_frames if pressed else params.settle_short_frames)
        events = []
        if sorted(features.change_g)[2] > pieces.lightest_pole_g and features.total_g > pieces.heaviest_g:
            # A mug stands on one plate. These are most likely Denchuu that came too fast to be told apart.
            events.append({"type": "load_changed", "plates_g": [round(grams) for grams in features.change_g]})
        return Detection(events, params.settle_long_frames, leaves=features.change)

    def _estimate(self, placed: Placement) -> Task:
        features, load = placed.features, loads.by_plate(placed.load)
        if not features:
            return Task(self._placer.explain(load, self._scales.noise_g(), placed.split_level is not None))
        rocking = features.jolt_at > features.stable_since and not features.restless
        return Task(self._placer.explain(load, features.weighing_noise_g(), rocking))

    def _report(self, detection: Detection) -> "Report":
        scales, inventory = self._scales, self._inventory
        yield from detection.events
        if isinstance(detection, Reweighing) and inventory.latest_load("denchuu"):
            yield from (yield from self._placer.reweigh(loads.by_plate(detection.load), scales.noise_g()))
        if not isinstance(detection, Placement):
            return
        # With one pole seen, the other may be on a failed plate.
        one_plate = sorted(loads.forces_g(detection.load))[2] < inventory.pieces.lightest_pole_g / 2
        doubted = scales.interrupted() or (one_plate and scales.health.failed_plates)
        doubted = doubted or inventory.weights_are_off()
        if not detection.estimate:
            self._placer.begin()  # the hold that it recorded was not this load's alone
        estimate = detection.estimate or self._estimate(detection)
        while not estimate.advance():
            yield
        if not estimate.result:
            inventory.add_loose(detection.load)
            self.set_loss_thresholds()
        # Where other towers stand can wait until the players have heard the call.
        surveys = [event for event in estimate.result if event["type"] == "surveyed"]
        for event in estimate.result[len(surveys) :] + surveys:
            yield dict(event, sure=False) if doubted and event["type"] == "placed" else event
        yield detection.touch
