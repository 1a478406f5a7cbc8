"""Runs the collapse detectors that need no stable load, as pieces may roll and rattle for seconds."""

from micropython import const

from nekoboard.sense.classifier import EpisodeClassifier
from nekoboard.sense.features import MotionFeatures
from nekoboard.sense.frontend.episode import NEVER
from nekoboard.sense.nekojima.detectors import Inventory, Params, collapse
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced, Task

_EVERY_FRAMES = const(8)
_LATER_FRAMES = const(32)  # between looks once it has all been still a while, as a look takes several steps
_STILL_FRAMES = const(48)
_WATCH_FRAMES = const(160)  # after a landing
_DETECTORS = (collapse.collapse_landed, collapse.collapse_displaced, collapse.collapse_of_new_pole)


class FallWatch:
    def __init__(
        self, scales: Scales, classifier: EpisodeClassifier, inventory: Inventory, params: Params
    ) -> None:
        self._scales, self._classifier, self._inventory, self._params = scales, classifier, inventory, params
        self._called_in = -1  # the number of an episode
        self._looked_at = 0  # its frame
        self._looking: Task | None = None

    def called(self) -> bool:
        return self._called_in == self._scales.episode.number

    def due(self) -> bool:
        episode = self._scales.episode
        if self._looking:
            return True
        if not episode.open or self.called():
            return False
        latest_at = max(episode.impact_at, episode.vibration_at if episode.loss_at != NEVER else NEVER)
        every = _EVERY_FRAMES if episode.frame - latest_at < _STILL_FRAMES else _LATER_FRAMES
        if 0 <= episode.frame - self._looked_at < every:
            return False
        if episode.loss_at != NEVER and episode.frame - episode.first_vibration_at < _WATCH_FRAMES:
            return True
        return episode.frame - episode.impact_at < _WATCH_FRAMES

    def reset(self) -> None:
        self._looking = None

    def step(self) -> dict | None:
        """Do a slice of one look, while it is `due`."""
        task = self._looking or Task(self._look())
        self._looking = None if task.advance() else task
        return task.result

    def _look(self) -> "Sliced[dict | None]":
        features = MotionFeatures(self._scales)
        self._looked_at, tried = features.frame, []
        yield
        features.derive()
        # A new pole's fall is judged by the moments round its landing, so later looks would add nothing.
        is_recent = features.frame - features.impact_at < self._params.bounce_frames + _EVERY_FRAMES
        for detector in _DETECTORS if is_recent else _DETECTORS[:-1]:
            result = yield from detector(features, self._inventory, self._params)
            tried.append((detector.__name__, result))
            if not isinstance(result, str):
                self._called_in = self._scales.episode.number
                self._classifier.record(features, tried)
                return dict(result.events[0], sure=False) if features.interrupted else result.events[0]
        if features.frame % _LATER_FRAMES < _EVERY_FRAMES or not is_recent:
            self._classifier.record(features, tried)
        return None
