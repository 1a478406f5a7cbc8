"""The screen's proportional font. A glyph is a byte for each column, lowest bit on top, and then a gap."""

SPACE = bytes(2)
# Text is handled as bytes, since MicroPython looks up every new string among all the names that it knows.
_SYMBOLS = [(symbol.encode(), bytes([code])) for code, symbol in enumerate("☐☑○●", 1)]
_GLYPHS: dict[int, bytes] = {ord(" "): SPACE}
_bold_glyphs: dict[int, bytes] = {ord(" "): bytes(3)}
_THREE_STEMS = tuple(b"mwMW")

# Each four bits with every bit doubled.
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def codes(text: str) -> bytes:
    """A byte for each character. Any that the font lacks is drawn as a question mark."""
    data = text.encode()
    if len(data) == len(text):
        return data
    for symbol, code in _SYMBOLS:
        data = data.replace(symbol, code)
    return bytes([byte for byte in data if byte >> 6 != 2])  # the first byte of any other stands for it


def regular(text: str) -> bytes:
    return of_codes(codes(text))


def of_codes(text: bytes) -> bytes:
    return b"".join([_GLYPHS.get(code, _MISSING) for code in text])


def bold(text: str) -> bytes:
    return b"".join([_bold_glyphs.get(code) or _embolden(code) for code in codes(text)])


def stretched(columns: bytes, half: int) -> bytes:
    """The upper (0) or lower (1) row of `columns` at twice the height."""
    shift = 4 * half
    return bytes([_DOUBLED[column >> shift & 15] for column in columns])


def _embolden(code: int) -> bytes:
    """Repeat each pixel to its right, unless that would close a gap. Kept for the next use."""
    plain = _GLYPHS.get(code, _MISSING)
    if code in _THREE_STEMS:  # these have no room between, so their stems are doubled
        glyph = plain[:1] + plain[:3] + plain[2:5] + plain[4:]
    else:
        pixels = int.from_bytes(plain, "little")
        glyph = (pixels | pixels << 8 & ~(pixels >> 8)).to_bytes(len(plain) + 1, "little")
    _bold_glyphs[code] = glyph
    return glyph


def _add(characters: str, *rows: bytes) -> None:
    """`rows` draw the characters side by side, with a space between."""
    strip = 0
    for row in reversed(rows):
        lit = row.replace(b"#", b"\1").replace(b".", b"\0").replace(b" ", b"\0")
        strip = strip << 1 | int.from_bytes(lit, "little")
    columns, at = strip.to_bytes(len(rows[0]) + 1, "little"), 0
    for code, top in zip(codes(characters), rows[0].split()):
        _GLYPHS[code] = columns[at : at + len(top) + 1]
        at += len(top) + 1


_add(
    "ABCDEFGHIJKLM",
    b".##. ###. .##. ###. #### #### .##. #..# ### ...# #..# #... #...#",
    b"#..# #..# #..# #..# #... #... #..# #..# .#. ...# #..# #... ##.##",
    b"#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.#",
    b"#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#",
    b"#..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...#",
    b"#..# #..# #..# #..# #... #... #..# #..# .#. #..# #..# #... #...#",
    b"#..# ###. .##. ###. #### #... .### #..# ### .##. #..# #### #...#",
    b".... .... .... .... .... .... .... .... ... .... .... .... .....",
)
_add(
    "NOPQRSTUVWXYZ",
    b"#...# .###. ###. .###. ###. .### ##### #..# #...# #...# #...# #...# ####",
    b"##..# #...# #..# #...# #..# #... ..#.. #..# #...# #...# #...# #...# ...#",
    b"##..# #...# #..# #...# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#.",
    b"#.#.# #...# ###. #...# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .#..",
    b"#..## #...# #... #.#.# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. #...",
    b"#..## #...# #... #..#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #...",
    b"#...# .###. #... .##.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####",
    b"..... ..... .... ..... .... .... ..... .... ..... ..... ..... ..... ....",
)
_add(
    "abcdefghijklm",
    b".... #... ... ...# .... ..# .... #... # .# #... #. .....",
    b".... #... ... ...# .... .#. .... #... . .. #... #. .....",
    b".##. ###. .## .### .##. ### .### ###. # .# #..# #. ####.",
    b"...# #..# #.. #..# #..# .#. #..# #..# # .# #.#. #. #.#.#",
    b".### #..# #.. #..# #### .#. #..# #..# # .# ##.. #. #.#.#",
    b"#..# #..# #.. #..# #... .#. .### #..# # .# #.#. #. #.#.#",
    b".### ###. .## .### .### .#. ...# #..# # .# #..# .# #.#.#",
    b".... .... ... .... .... ... ###. .... . #. .... .. .....",
)
_add(
    "nopqrstuvwxyz",
    b".... .... .... .... ... .... ... .... ..... ..... .... .... ....",
    b".... .... .... .... ... .... .#. .... ..... ..... .... .... ....",
    b"###. .##. ###. .### #.# .### ### #..# #...# #...# #..# #..# ####",
    b"#..# #..# #..# #..# ##. #... .#. #..# #...# #.#.# #..# #..# ..#.",
    b"#..# #..# #..# #..# #.. .##. .#. #..# .#.#. #.#.# .##. #..# .#..",
    b"#..# #..# #..# #..# #.. ...# .#. #..# .#.#. #.#.# #..# .### #...",
    b"#..# .##. ###. .### #.. ###. ..# .### ..#.. .#.#. #..# ...# ####",
    b".... .... #... ...# ... .... ... .... ..... ..... .... ###. ....",
)
_add(
    "0123456789",
    b".##. .#. .##. ###. #..# #### .##. #### .##. .##.",
    b"#..# ##. #..# ...# #..# #... #... ...# #..# #..#",
    b"#..# .#. ...# ...# #..# ###. #... ...# #..# #..#",
    b"#..# .#. ..#. .##. #### ...# ###. ..#. .##. .###",
    b"#..# .#. .#.. ...# ...# ...# #..# .#.. #..# ...#",
    b"#..# .#. #... ...# ...# #..# #..# .#.. #..# ...#",
    b".##. ### #### ###. ...# .##. .##. .#.. .##. .##.",
    b".... ... .... .... .... .... .... .... .... ....",
)
_add(
    ".,:;!?'-+/()☐☑○●%",
    b". .. . .. # ###. # ... ... ..# .# #. ####### ####### ..###.. ..###.. ##..#",
    b". .. . .. # ...# # ... ... ..# #. .# #.....# #.....# .#...#. .#####. ##..#",
    b". .. . .. # ...# . ... ... .#. #. .# #.....# #.###.# #.....# ####### ...#.",
    b". .. # .# # .##. . ... .#. .#. #. .# #.....# #.###.# #.....# ####### ..#..",
    b". .. . .. # .#.. . ### ### .#. #. .# #.....# #.###.# #.....# ####### .#...",
    b". .. . .. . .... . ... .#. #.. #. .# #.....# #.....# .#...#. .#####. #..##",
    b"# .# # .# # .#.. . ... ... #.. .# #. ####### ####### ..###.. ..###.. #..##",
    b". #. . #. . .... . ... ... ... .. .. ....... ....... ....... ....... .....",
)
_MISSING = _GLYPHS[ord("?")]
