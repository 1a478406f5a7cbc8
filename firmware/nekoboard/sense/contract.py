"""What the referee asks of any game's senses."""

from nekoboard.frame import Frame
from nekoboard.games.generic import Generic, RulesT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from nekoboard.sense.classifier import EpisodeClassifier


class Senses(Generic[RulesT]):
    """Made as `Senses(rig, pieces)`; `pieces` is None if untaught. Any tuned parameters come third."""

    classifier: "EpisodeClassifier"
    still = False  # no episode is open and no work is waiting, so a stall does no harm
    busy = False  # the last `think` did a slice of slow work, so the step has little time left

    def feed(self, frame: Frame) -> None:
        """The 80 Hz path: small integers in arrays made beforehand. Allocates nothing."""
        raise NotImplementedError

    def think(self) -> dict | None:
        """Do one short slice of the slow work, if any is waiting, and perhaps return an observation."""
        raise NotImplementedError

    def follow(self, rules: RulesT, event: dict) -> "Iterator[None] | None":
        """Called with each new event, once the rules have applied it. A generator is run a slice a step."""
        raise NotImplementedError

    def adopt(self, rules: RulesT) -> "Iterator[None] | None":
        """Take what stands from the rules: at a game's start and after an undo. It too may be a generator."""
        raise NotImplementedError

    def resume(self, rules: RulesT, tare: dict | None) -> None:
        """Adopt a game from before a restart, and check the load against its last `tared`."""
        raise NotImplementedError

    def net_g(self) -> list[float]:
        """What each plate bore when it was last at rest, in the rig's order."""
        return [0.0] * 4

    def command(self, command: dict) -> None:
        """Called with each allowed command; `think` answers corrections. May raise `Refused`."""
        raise NotImplementedError
