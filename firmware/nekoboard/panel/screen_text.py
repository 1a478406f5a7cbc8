"""What the screen says, before it is laid out. Hosts are sent the same dict."""

from nekoboard.layout import DISTRICTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypedDict

    Key = tuple[str, str]  # a gesture's name, and what it does now

    class ScreenText(TypedDict):
        title: str  # top left: whose turn, or the dialog's name
        corner: str  # top right: the score, the page, or a warning
        headline: str
        detail: str
        items: Sequence[Key]  # a list: one row for each district's button
        keys: Sequence[Key]  # the other gestures that do something now
        urgent: bool  # a question or a foul; the headline is drawn between thick bars
        dialog: str | None  # which dialog is open


OK, BACK, DISTRICT = "OK", "Back", "District"
HOLD_OK, HOLD_BACK, HOLD_DISTRICT = "Hold OK", "Hold Back", "Hold district"
MORE_KEY = ("OK+Back", "More")

# The font has these four, for the choices in a list.
_OFF, _ON, _UNCHOSEN, _CHOSEN = "☐", "☑", "○", "●"
_titles: dict[str, str] = {}  # MicroPython takes about 0.3 ms to make any string


def message(
    title: str, headline: str, detail: str = "", keys: "Sequence[Key]" = (), urgent: bool = False
) -> "ScreenText":
    return {
        "title": title,
        "corner": "",
        "headline": headline,
        "detail": detail,
        "items": (),
        "keys": keys,
        "urgent": urgent,
        "dialog": None,
    }


def dialog(name: str, title: str, headline: str, detail: str, keys: "Sequence[Key]") -> "ScreenText":
    text = message(title, headline, detail, keys)
    text["dialog"] = name
    return text


def menu(name: str, title: str, items: "Sequence[str]", keys: "Sequence[Key]") -> "ScreenText":
    """A dialog in which each district's button has one of `items`."""
    text = dialog(name, title, "", "", keys)
    text["items"] = [(titled(district), item) for district, item in zip(DISTRICTS, items)]
    return text


def switch(label: str, on: bool) -> str:
    return (_ON if on else _OFF) + " " + label


def option(label: str, chosen: bool) -> str:
    return (_CHOSEN if chosen else _UNCHOSEN) + " " + label


def titled(name: str) -> str:
    """`urban_jungle` and `tokyo-highway` as a person would write them."""
    if name not in _titles:
        words = name.encode().replace(b"-", b"_").split(b"_")  # each new str is a search of all the others
        _titles[name] = b" ".join([word[:1].upper() + word[1:] for word in words]).decode()
    return _titles[name]


def listed(names: "Sequence[str]", joint: str = "and") -> str:
    if len(names) < 2:
        return "".join(names)
    return " ".join((", ".join(names[:-1]), joint, names[-1]))


def districts(names: "Sequence[str]", joint: str = "and") -> str:
    """Each once, in the order of the buttons."""
    return listed([titled(district) for district in DISTRICTS if district in names], joint)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


BLANK = message("", "")
for _district in DISTRICTS:
    titled(_district)
