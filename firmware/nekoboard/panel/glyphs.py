"""Signs for the level counter, drawn as they are seen."""

from nekoboard.layout import COUNTER_COLUMNS, COUNTER_ROWS

_CHAIN = [
    (COUNTER_ROWS - 1 - row) * COUNTER_COLUMNS + column
    for column in range(COUNTER_COLUMNS)
    for row in range(COUNTER_ROWS)
]


def glyph(*rows: bytes | str) -> bytes:
    """1 for each lit LED, in the order of the chain. Rows of bytes load sooner on the board."""
    lit = (
        b"".join([row.encode() if isinstance(row, str) else row for row in rows])
        .replace(b"#", b"\1")
        .replace(b".", b"\0")
    )
    return bytes([lit[at] for at in _CHAIN])


# fmt: off
TICK = glyph(
    b".....#.",
    b"....#..",
    b".#.#...",
    b"..#....",
)
BACK = glyph(
    b"..#....",
    b".######",
    b"..#...#",
    b"....###",
)
CROSS = glyph(
    b".#...#.",
    b"..###..",
    b"..###..",
    b".#...#.",
)
QUESTION = glyph(
    b"..###..",
    b"...##..",
    b".......",
    b"...#...",
)
MENU = glyph(
    b"#.#####",
    b".......",
    b"#.#####",
    b".......",
)
SEAT = glyph(
    b"..#....",
    b"..#....",
    b"..###..",
    b"..#.#..",
)
FIRST_AID = glyph(
    b"...#...",
    b"..###..",
    b"...#...",
    b".......",
)
SCALES = glyph(
    b"#######",
    b"#..#..#",
    b"...#...",
    b"..###..",
)
AERIAL = glyph(
    b".#.#.#.",
    b"..###..",
    b"...#...",
    b"...#...",
)
WAVES = glyph(
    b".#...#.",
    b"#.#.#.#",
    b"...#...",
    b".......",
)
BOX = glyph(
    b".#####.",
    b".#...#.",
    b".#...#.",
    b".#####.",
)
# fmt: on
