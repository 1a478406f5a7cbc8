"""A footstep or a rattle can end a stable period. If the same load follows, its wait goes on."""

from nekoboard.sense.nekojima.detectors import Detection, Features, Params


class Confirmation:
    def __init__(self, params: Params) -> None:
        self._params = params
        self._features: Features | None = None  # of the last detection
        self._calls: list[str] = []
        self._settle_frames = 0  # its whole wait
        self._waited_frames = 0  # in earlier stable periods
        self._stable_until = 0

    def shorten(self, detection: Detection, features: Features) -> None:
        """Take the frames that the same detection has already waited off its `settle_frames`."""
        earlier, params = self._features, self._params
        calls = ["placed"] if detection.estimate else [event["type"] for event in detection.events]
        if not (earlier and calls and calls == self._calls and self._no_hand_broke_in(earlier, features)):
            self._waited_frames, self._settle_frames = 0, detection.settle_frames
        elif features.stable_since - earlier.stable_since > params.same_start_frames:
            self._waited_frames += self._stable_until - earlier.stable_since
        if not (detection.estimate and self._waited_frames):  # a release is seen only the first time
            self._settle_frames = detection.settle_frames
        self._features, self._calls, self._stable_until = features, calls, features.frame
        # A light piece still needs a long weighing.
        least = params.weighing_frames if detection.estimate else params.settle_short_frames
        left = max(self._settle_frames - self._waited_frames, least)
        detection.settle_frames = min(detection.settle_frames, left)

    def backdate(self, features: Features) -> None:
        """A fading swing moves the start of a stable period on, though the load came to rest no later."""
        earlier = self._features
        unbroken = features.stable_since <= self._stable_until + self._params.same_start_frames
        if earlier and unbroken and self._goes_on(earlier, features):
            features.rested_at = earlier.rested_at

    def extend(self, frame: int) -> None:
        self._stable_until = frame

    def _no_hand_broke_in(self, earlier: Features, features: Features) -> bool:
        """Any other break may have been a hand, and the wait is for that to go."""
        same_period = features.stable_since - earlier.stable_since <= self._params.same_start_frames
        shaken = max(features.vibration_at, features.jolt_at) > earlier.stable_since
        return (same_period or shaken) and self._goes_on(earlier, features)

    def _goes_on(self, earlier: Features, features: Features) -> bool:
        soon = features.stable_since - self._stable_until < self._params.settle_short_frames
        return earlier.opened_at == features.opened_at and soon and features.weighs_as(earlier)
