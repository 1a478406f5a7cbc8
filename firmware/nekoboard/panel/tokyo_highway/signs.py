"""Tokyo Highway's own signs for the counter, and its tunes."""

from nekoboard.panel.glyphs import glyph
from nekoboard.panel.sound import A6, C5, C6, C7, E5, E6, E7, G5, G6, QUESTION

# fmt: off
CAR = glyph(
    b"..###..",
    b"#######",
    b"#######",
    b".#...#.",
)
JUNCTION = glyph(
    b".#...#.",
    b"..#.#..",
    b"...#...",
    b"...#...",
)
RAMP = glyph(
    b".......",
    b".....##",
    b"...##.#",
    b".##...#",
)
PILLAR = glyph(
    b"..###..",
    b"..###..",
    b"..###..",
    b"..###..",
)
ROAD = glyph(
    b".......",
    b"#######",
    b".......",
    b".......",
)
WRECK = glyph(
    b".......",
    b".#.....",
    b"..#..#.",
    b"#..#.##",
)
# fmt: on

_HORN = (A6, 70, 0, 50)
_TUNES = {
    "stacked": (E6, 20),
    "road_built": (G6, 50),
    "corrected": (G6, 50),
    "road_lifted": (E6, 50),
    "car_set": (E7, 30),
    "knocked_down": (G6, 100, C6, 100, G5, 200),
    "asked": QUESTION,
    "violation": (A6, 60, 0, 40, A6, 60, 0, 40, E5, 250),
    "overruled": (C6, 60, G6, 120),
    "stranded": (G5, 250, E5, 250, C5, 400),
    "game_over": (C6, 130, E6, 130, G6, 130, C7, 260, G6, 130, C7, 500),
    "abandoned": (G5, 120, C5, 240),
}


def tune(event: dict) -> tuple:
    """A toot of the horn for each car earned."""
    if event["type"] == "scored":
        return _HORN * min(event["cars"], 6)
    return _TUNES.get(event["type"], ())
