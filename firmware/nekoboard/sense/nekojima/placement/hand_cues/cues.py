"""All the hand cues of one placement that has both poles on one plate."""

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hand_cues import landing, sway, wobble
from nekoboard.sense.nekojima.placement.hand_cues.release import Release
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.work import LONG, Work


class HandCues:
    """Until `read` has run, every stance is equally likely."""

    def __init__(self) -> None:
        self.available = False
        self.steps: landing.SeparateLanding | None = None
        self.axis = 1 + 0j  # a first estimate of the line between the poles
        self.ordered = False  # whether the cues tell the first pole from the second
        self.release: Release | None = None
        self.wobble: wobble.Wobble | None = None
        self._strongest = []

    def read(self, series: PlateSeries, params: Params) -> "Work[None]":
        if series.last_held < params.handling_min_frames:
            return
        self.available = True
        landed, both_down = yield from landing.read(series, params)
        swayed = yield from sway.read(series, both_down, params)
        self._strongest = [cue for cue in (landed, swayed) if cue]
        self.release = Release(series, params)
        self.ordered = landed is not None
        if swayed:
            self.axis = swayed.axis()
        if isinstance(landed, landing.SeparateLanding):
            self.steps = landed
        yield LONG
        self.wobble = wobble.read(series, params)

    def log_p(self, stance: Stance) -> float:
        """From the landing and the sway alone, which are the strongest cues."""
        log_p = 0.0
        for cue in self._strongest:
            log_p += cue.log_p(stance)
        return log_p
