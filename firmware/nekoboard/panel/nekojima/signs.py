"""Nekojima's own signs for the level counter."""

from nekoboard.panel.glyphs import glyph

# fmt: off
CAT = glyph(
    b".#...#.",
    b".#####.",
    b".#.#.#.",
    b"..###..",
)
NEST = glyph(
    b".......",
    b"#.#.#.#",
    b"##...##",
    b".#####.",
)
CUBE = glyph(
    b".......",
    b"..###..",
    b"..###..",
    b"..###..",
)
DICE = glyph(
    b".......",
    b"#.#...#",
    b".#...#.",
    b"#.#.#..",
)
TOWERS = glyph(
    b"...#...",
    b"...#.#.",
    b".#.#.#.",
    b".#.#.#.",
)
EIGHT = glyph(
    b".......",
    b"#.#.#.#",
    b".......",
    b"#.#.#.#",
)
FOUL = glyph(
    b"...#...",
    b"...#...",
    b".......",
    b"...#...",
)
FALL = glyph(
    b"...#...",
    b".#.#.#.",
    b"..###..",
    b"...#...",
)
# fmt: on
