"""The state machine that takes every episode of every game from a disturbance to its observations.

    IDLE → MOVING ⇄ DETECTING ⇄ CONFIRMING → REPORTING → IDLE

A steady hand can pass for a stable load. So the weaker a detection, the longer it is confirmed.
"""

from micropython import const

from nekoboard.sense import loads
from nekoboard.sense.detection import Detection, Detectors
from nekoboard.sense.features import EpisodeFeatures, MotionFeatures, weighed
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Report, Sliced, Task, Tried

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Described(Protocol):
        def describe(self) -> dict: ...


IDLE = "idle"  # no episode is open
MOVING = "moving"  # the load is not stable
DETECTING = "detecting"  # the game's detectors are running, a slice a step
CONFIRMING = "confirming"  # a detection waits for its `settle_frames`
REPORTING = "reporting"  # observations are going out; a new episode waits its turn

_EXPLAIN_MOVING_FRAMES = const(240)


class EpisodeClassifier:
    def __init__(self, scales: Scales, detectors: Detectors) -> None:
        self._scales, self._params, self._detectors = scales, scales.params, detectors
        self.explain: Callable[[dict], None] | None = None
        self.busy = False  # the last step did slow work
        self.reset()

    def reset(self) -> None:
        """Drop everything in hand, a report too."""
        self.state = IDLE
        self._task: Task | None = None  # of DETECTING or REPORTING
        self._splitting: Task | None = None  # of MOVING
        self._detection: Detection | None = None
        self._confirmed = False  # the detection is accepted in the next step
        self._features: EpisodeFeatures | None = None

    def detect_again(self) -> None:
        """Drop the detection in hand, as the load or what stands has changed."""
        if self.state in (DETECTING, CONFIRMING):
            self.state, self._task, self._detection = MOVING, None, None
            self._confirmed = False

    def report(self, report: "Report") -> None:
        self.state, self._task, self._detection, self._splitting = REPORTING, Task(report), None, None
        self._confirmed = False

    def step(self, playing: bool) -> dict | None:
        """Do one slice. Unless `playing`, an episode is closed without running the detectors."""
        scales, task, self.busy = self._scales, self._task, True
        if task:
            if task.advance():
                self._finish(task)
            return task.yielded
        if not scales.episode.open:
            self.busy = False
            return None
        self.state = CONFIRMING if self._detection else MOVING
        estimate = self._detection and self._detection.estimate
        if self._confirmed and self._detection:
            self._accept(self._detection)
        elif scales.stability.due(2 if estimate and not estimate.done else 1):
            self._review(playing)
        elif estimate:
            self.busy = not estimate.done
            estimate.advance()
        elif self._detection or not playing or scales.health.cell_stalled:
            self.busy = False
        else:
            self._split_if_due()
        return None

    def record(self, features: "Described | None", tried: "Tried", **more: object) -> None:
        """Tell `explain`, if anyone has set it, what was measured and tried."""
        if self.explain and tried:
            episode = self._scales.episode
            record = {"episode": episode.number, "state": self.state, "frames": episode.frame}
            results = [[name, not isinstance(result, str), str(result)] for name, result in tried]
            self.explain(
                dict(record, features=features.describe() if features else {}, tried=results, **more)
            )

    def _split_if_due(self) -> None:
        if not self._splitting and (slices := self._detectors.while_moving()):
            self._splitting = Task(slices)
        task = self._splitting
        self.busy = task is not None
        if task and task.advance():
            self._splitting = None
            if task.result:
                self.record(None, [("splitter", task.result)])
                self._accept(task.result)

    def _finish(self, task: Task) -> None:
        self._task, tried = None, self._detectors.take_tried()
        if self.state == REPORTING:
            self.record(None, tried)
            self.state = IDLE
            return
        detection = self._detection = task.result
        self.record(self._features, tried, settle_frames=detection.settle_frames)
        self.state, self._confirmed = CONFIRMING, not detection.settle_frames

    def _review(self, playing: bool) -> None:
        scales, stability = self._scales, self._scales.stability
        stability.review()
        stable = stability.frames >= self._params.weighing_frames and self._detectors.can_weigh()
        if scales.health.cell_stalled or not stable:
            if self.explain and (self._detection or scales.episode.frame % _EXPLAIN_MOVING_FRAMES < 2):
                self._record_unstable()
            self.detect_again()
        elif not playing:
            if scales.episode.frame - stability.since >= self._params.settle_short_frames:
                self._accept_next(Detection([], 0))
        elif not (self._detection and self._features and self._confirm(self._detection, self._features)):
            self.state, self._task = DETECTING, Task(self._detect())
            self._detection = self._splitting = None

    def _detect(self) -> "Sliced[Detection]":
        stability = self._scales.stability
        features = self._features = yield from weighed(self._scales, stability.weigh(), stability.frames)
        return (yield from self._detectors.detect(features))

    def _confirm(self, detection: Detection, features: EpisodeFeatures) -> bool:
        """Accept the detection or go on waiting. Returns False if the detectors must run again."""
        stability, params = self._scales.stability, self._params
        if stability.since - features.stable_since > params.same_start_frames:
            return False
        stable_for = self._scales.episode.frame - stability.since
        detected_after = features.frame - features.stable_since
        if stable_for >= detection.settle_frames:
            # Only an estimate is too slow to repeat. Anything else must rest on the final weighing.
            if not detection.estimate and detected_after < detection.settle_frames:
                return False
            self._accept_next(detection)
            return True
        if stable_for >= detected_after + params.redetect_frames and not (
            detection.firm and abs(stability.gained_mg() / 1000 - features.total_g) <= params.same_load_g
        ):
            return False
        self._detectors.while_confirming()
        if detection.estimate:
            detection.estimate.advance()
        return True

    def _accept_next(self, detection: Detection) -> None:
        """A review and the end of an episode are too much for one step."""
        self._scales.stability.weigh()
        self.state, self._detection, self._confirmed = CONFIRMING, detection, True

    def _accept(self, detection: Detection) -> None:
        if detection.split_level:
            self._scales.split(detection.split_level)
        else:
            self._scales.close()
        self.report(self._detectors.accept(detection))
        self.record(None, [("accepted", detection)])

    def _record_unstable(self) -> None:
        scales = self._scales
        noise, variances = scales.baseline.noise, scales.stability.variances
        ratios = [round(variances[3 * plate] / noise[3 * plate] ** 2, 1) for plate in loads.PLATES]
        why = f"the plates' variances are {ratios} times their noise's, against `stable_variance_ratio`"
        features = MotionFeatures(scales)
        features.derive()
        self.record(features, [("stability", "a cell has stalled" if scales.health.cell_stalled else why)])
