"""What a game's detectors give the classifier."""

from array import array

from nekoboard.sense.features import EpisodeFeatures
from nekoboard.sense.task import Report, Sliced, Task, Tried


class Detection:
    """An explanation of an episode. It is accepted once the load has been stable for `settle_frames`.

    `load` is what its `events` add to what stands. `uses` are the loose loads that it accounts for,
    and `leaves` is a new loose load.
    """

    estimate: Task | None = None  # slow work for its report, which is begun while it is confirmed
    firm = False  # a better weighing will not change it, unless the weight itself changes
    split_level: array | None = None  # it explains the episode up to a pause at this level, and at once

    def __init__(
        self,
        events: list[dict],
        settle_frames: int,
        load: list[float] | None = None,
        uses: list[list[float]] | None = None,
        leaves: list[float] | None = None,
    ) -> None:
        self.events = events
        self.settle_frames = settle_frames
        self.load = load
        self.uses = uses or []
        self.leaves = leaves

    def __str__(self) -> str:
        calls = [event["type"] + ("" if event.get("sure", True) else "?") for event in self.events]
        no_call = "no call, and the load is kept as loose" if self.leaves else "no call"
        return " and ".join(calls) or ("the hand has let go" if self.load else no_call)


class Detectors:
    """A game's side of the classifier."""

    def __init__(self) -> None:
        self._tried: Tried = []

    def take_tried(self) -> "Tried":
        tried, self._tried = self._tried, []
        return tried

    def detect(self, features: EpisodeFeatures) -> "Sliced[Detection]":
        """Explain a stable load, and add every detector that ran to `_tried`."""
        raise NotImplementedError

    def accept(self, detection: Detection) -> "Report":
        """The baseline has moved past this detection. Update the inventory, and return its report."""
        raise NotImplementedError

    def can_weigh(self) -> bool:
        """False vetoes a load that the front end takes for stable."""
        return True

    def while_moving(self) -> "Sliced[Detection | None] | None":
        """Work to do between reviews of an unstable load. It may give a detection with a `split_level`."""
        return None

    def while_confirming(self) -> None:
        """Called at each review that finds a detection still waiting for its `settle_frames`."""
