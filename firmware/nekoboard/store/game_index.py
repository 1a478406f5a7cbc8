"""The paths of the games' files, and the lengths that their names record.

littlefs searches a folder from its start, and tidies it in time that grows with the square of its
size. So the games are spread over small folders. An empty one is renamed for the next games, not
removed: all folders are on one chain, and the older block of another would still lead to it.
"""

import errno
import os

from nekoboard.store.littlefs_mirror import mirror

_GAMES_PER_GROUP = 8
_FOLDER = 0x4000


class GameIndex:
    """A file's name is its game's number and the length of the game before.

    So listing tells what is stored, with nothing opened.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._unlisted: OSError | None = None
        self.length_before: dict[int, int] = {}
        self._groups: list[int] = []
        try:
            _make(folder)  # this also settles a rename that a power cut left open, which can hide names
            for entry in list(os.ilistdir(folder.encode())):
                if entry[1] == _FOLDER and _is_number(entry[0]):  # pyright: ignore[reportArgumentType] (bytes, as the path is)
                    self._list(int(entry[0]))
        except OSError as error:
            self._unlisted = error
        self._mirrored = max(self.length_before) // _GAMES_PER_GROUP if self.length_before else None

    def path(self, number: int) -> str:
        return f"{self._folder}/{number // _GAMES_PER_GROUP}/{number}-{self.length_before[number]}"

    def make_folder(self, number: int) -> None:
        if self._unlisted:
            raise self._unlisted  # any number might be taken already
        group = number // _GAMES_PER_GROUP
        if group == self._mirrored:
            return
        if group not in self._groups:
            if self._groups and min(self._groups) < min(self.length_before) // _GAMES_PER_GROUP:
                os.rename(f"{self._folder}/{min(self._groups)}", self._group_folder(number))
                self._groups.remove(min(self._groups))
            else:
                _make(self._group_folder(number))
            self._groups.append(group)
        mirror(self._group_folder(number))
        mirror(self._folder)
        if self._mirrored is None:
            mirror(self._folder[: self._folder.rfind("/")])
        self._mirrored = group

    def remove(self, number: int) -> None:
        try:
            os.remove(self.path(number))
        except OSError:
            pass  # it is listed at the next start, and removed then
        del self.length_before[number]

    def _group_folder(self, number: int) -> str:
        return f"{self._folder}/{number // _GAMES_PER_GROUP}"

    def _list(self, group: int) -> None:
        self._groups.append(group)
        # As bytes, which MicroPython makes ten times sooner than strings.
        for name in os.listdir(f"{self._folder}/{group}".encode()):
            number, _, length = name.partition(b"-")
            if _is_number(number) and _is_number(length) and int(number) // _GAMES_PER_GROUP == group:
                self.length_before[int(number)] = int(length)


def _make(folder: str) -> None:
    try:
        os.mkdir(folder)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def _is_number(text: bytes) -> bool:
    """As `path` writes one, and small enough for the wire."""
    return text.isdigit() and len(text) < 9 and (len(text) == 1 or not text.startswith(b"0"))
