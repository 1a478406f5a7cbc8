"""What was measured for a touch, a cat or a fall, for the journal and the page's Why?"""

from nekoboard.layout import DISTRICTS
from nekoboard.sense import loads
from nekoboard.sense.frontend.kernels import BIAS, PEAK, SUMMARY, TROUGH
from nekoboard.sense.scales import Scales

CALLS = ("cable_touch", "cat_hung", "cat_fell", "collapse")
_MEAN_FRAMES = 8
# A touch on a wired cord is called 8 frames after the finger leaves, so it was still there this long ago.
_TOUCH_AGO_FRAMES = 14
_STRIP_FRAMES = 3
_FIRST_STRIP = 3 * len(loads.PLATES)  # the trace has three columns for each plate's load, and then the strips


def evidence(scales: Scales, districts: list[str], closed_g: list[float]) -> dict:
    """Of the latest episode. `closed_g` is its change in load, if it has ended."""
    episode, peak_mg = scales.episode, 0
    change_g = (
        loads.forces_g(episode.change(scales.trace.means(0, _MEAN_FRAMES))) if episode.open else closed_g
    )
    for at in range(0, 4 * SUMMARY, SUMMARY):
        peak_mg = max(peak_mg, episode.summary[at + PEAK] - BIAS, BIAS - episode.summary[at + TROUGH])
    touched = list(scales.trace.means(_TOUCH_AGO_FRAMES, _STRIP_FRAMES))
    now = scales.trace.means(0, _STRIP_FRAMES)
    strips = [_FIRST_STRIP + districts.index(district) for district in DISTRICTS]
    return {
        "type": "evidence",
        "peak_g": peak_mg / 1000,
        "plates_g": [change_g[districts.index(district)] for district in DISTRICTS],
        "strips_ff": [touched[column] - now[column] for column in strips],
    }
