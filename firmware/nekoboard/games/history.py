"""Which of a game's events still count, and the state that they add up to."""

from nekoboard.games import catalogue
from nekoboard.games.common import NEVER_UNDONE
from nekoboard.games.contract import Rules
from nekoboard.games.recovery import is_about_the_load


class History:
    """Follows a journal by number alone, so that the events themselves can stay packed."""

    def __init__(self) -> None:
        self.length = 0
        self.standing: list[int] = []
        # What each undo took back, the latest last. Any new move empties it.
        self.undone: list[list[int]] = []
        self._lasting: set[int] = set()
        self._about_the_load: set[int] = set()  # never redone, as the senses weigh again
        self._copies_due = 0

    def add(self, event: dict) -> int:
        """Take the journal's next event and return its number."""
        number = self.length
        self.length += 1
        kind = event["type"]
        if kind == "undone":
            self._take_back(event["back_to"])
            return number
        if kind == "redone":
            self._copies_due = len(self.undone.pop()) if self.undone else 0
            return number
        self.standing.append(number)
        if kind in NEVER_UNDONE:
            self._lasting.add(number)
            self._copies_due = 0  # a power cut may have lost the rest
        elif is_about_the_load(event):
            self._about_the_load.add(number)
        elif self._copies_due:
            self._copies_due -= 1
        elif self.undone and kind != "cleared":
            self.undone.clear()
        return number

    def _take_back(self, first: int) -> None:
        kept = len(self.standing)
        while kept and self.standing[kept - 1] >= first:
            kept -= 1
        later = [n for n in self.standing[kept:] if n not in self._lasting]
        self.standing = self.standing[:kept] + [n for n in self.standing[kept:] if n in self._lasting]
        if moves := [n for n in later if n not in self._about_the_load]:
            self.undone.append(moves)


def fold(events: list[dict]) -> Rules:
    """The state after a journal, or after any beginning of one."""
    history = History()
    for event in events:
        history.add(event)
    rules = catalogue.new_rules(events[0]["game"])
    rules.undone = history.undone
    for number in history.standing:
        rules.apply(number, events[number])
    return rules
