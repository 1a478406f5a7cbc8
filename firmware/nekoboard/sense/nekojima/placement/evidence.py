"""Everything that is known of one placement, and of the board before it."""

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hand_cues.cues import HandCues
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.piece_matcher import Piece
from nekoboard.sense.nekojima.placement.settled_load import SettledLoad
from nekoboard.sense.nekojima.placement.sites import Site


class Evidence:
    def __init__(self, settled: SettledLoad, pieces: list[Piece], diameter_mm: float, params: Params) -> None:
        self.settled = settled
        self.pieces = pieces
        self.diameter_mm = diameter_mm
        self.params = params
        # For each loaded plate: the sites in each hypothesis, the log_p of 0 to 2 new feet, and its series.
        self.sites: list[list[list[Site]]] = []
        self.feet_log_p = [[0.0] * 3 for _ in settled.loads]
        self.series: list[PlateSeries] = []  # empty if the handling was not recorded
        self.lean = 0.0  # of what would tip a tower: how far they may have leant as they were weighed
        self.cues = HandCues()  # read only if both poles are on one plate


def rise_mm(piece: Piece, first: Site, second: Site) -> float:
    """How much higher the cord's first end is than its second."""
    return first.below.height_mm + piece.heights_mm[0] - second.below.height_mm - piece.heights_mm[1]
