"""Lays a `ScreenText` out as the screen's eight rows of pixels. Hosts can run it too.

From the top: the title, the headline, the list, the detail; and from the bottom, the keys.
"""

from nekoboard.layout import SCREEN_COLUMNS, SCREEN_MARGIN, SCREEN_ROWS
from nekoboard.panel import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from nekoboard.panel.screen_text import ScreenText

WIDTH = SCREEN_COLUMNS - 2 * SCREEN_MARGIN
_BLANK_COLUMNS = 1  # the gap after a row's last glyph, which need not fit
_KEY_GAP = bytes(5)
_ITEM_INDENT = 29
_WORDS_A_SLICE = 4
_ITEM_LABELS = {"Residence": "Resid.", "Culture": "Cult.", "Attraction": "Attr."}
_RULE = b"\x08"  # a line through the middle of a row
_BAR = b"\x7e"  # a thick one


def rows(text: "ScreenText") -> "Generator[None, None, list[bytes]]":
    """The rows from the top, a few in each slice. Text that does not fit makes too many or too wide rows."""
    top, body = [_title(text["title"], text["corner"])], []
    for button, item in text["items"]:
        yield
        body.append(_item(button, item))
    words, labelled = [], []
    for word in font.codes(text["detail"]).split():
        if not len(words) % _WORDS_A_SLICE:
            yield
        words.append(font.of_codes(word))
    yield
    body += _flow(words, font.SPACE)
    for gesture, meaning in text["keys"]:
        yield
        labelled.append(font.bold(gesture) + font.SPACE + font.regular(meaning))
    keys = _flow(labelled, _KEY_GAP)
    yield
    spare = SCREEN_ROWS - len(top + body + keys)
    headline = font.bold(text["headline"])
    yield
    if headline:
        # Twice as tall if there is room.
        for half in (0, 1) if spare > 1 else (None,):
            row = headline if half is None else font.stretched(headline, half)
            top.append(_between_bars(row) if text["urgent"] else row)
            yield
    spare = SCREEN_ROWS - len(top + body + keys)
    if spare > 1:
        top.insert(len(top) if headline else 1, b"")
        spare -= 1
    return top + body + [b""] * spare + keys


def pixels(text: "ScreenText") -> bytes:
    """The whole screen at once, in the form that `padded` gives."""
    slices = rows(text)
    try:
        while True:
            next(slices)
    except StopIteration as done:
        return padded(done.value)


def padded(laid_out: "Sequence[bytes]") -> bytes:
    """Row after row of SCREEN_COLUMNS bytes, each a column of eight pixels with its lowest bit on top."""
    blank = bytes(SCREEN_COLUMNS)
    cut = [blank[:SCREEN_MARGIN] + row[:WIDTH] for row in laid_out[:SCREEN_ROWS]]
    return b"".join([row + blank[len(row) :] for row in cut])


def _title(title: str, corner: str) -> bytes:
    left = font.bold(title) + font.SPACE if title else b""
    right = font.SPACE + b"\0" + font.regular(corner)[:-_BLANK_COLUMNS] if corner else b""
    if right and len(left) + len(right) > WIDTH:  # "Let go" can appear beside any title, and matters more
        left = b""
    return left + _RULE * (WIDTH - len(left) - len(right)) + right


def _item(button: str, item: str) -> bytes:
    label = font.regular(_ITEM_LABELS.get(button, button))
    return label + bytes(_ITEM_INDENT - len(label)) + font.regular(item)


def _flow(parts: list[bytes], gap: bytes) -> list[bytes]:
    """As many parts on each row as fit."""
    flowed: list[bytes] = []
    for part in parts:
        if flowed and len(flowed[-1]) + len(gap) + len(part) <= WIDTH + _BLANK_COLUMNS:
            flowed[-1] += gap + part
        else:
            flowed.append(part)
    return flowed


def _between_bars(row: bytes) -> bytes:
    gap = bytes(3)
    bar = _BAR * ((WIDTH - len(row)) // 2 - len(gap))
    return bar + gap + row + bytes(WIDTH - len(row) - 2 * len(bar) - len(gap)) + bar if bar else row
