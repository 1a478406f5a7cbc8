"""Appended to the installed `nekoboard/__init__`: has the package's modules imported from one file.

Importing a module from littlefs takes four look-ups, each of which reads every folder on the way. Over
the whole firmware that would be most of the start-up, and nearly as long as the watchdog allows.
"""

import errno
import io
import sys

import vfs

_FOLDER, _FILE = 0x4000, 0x8000
# A file may replace these built-in modules, so every import of one would search the flash first.
for _name in ("array", "binascii", "io", "json", "machine", "os", "struct", "time"):
    sys.modules[_name] = __import__(_name)


class _Pack:
    """As much of a file system as `import` uses. A place is a module's offset, or one of these names."""

    def __init__(self, places: "dict[str, int | str]") -> None:
        self._places = places
        self._file = open("/nekoboard/modules", "rb")  # noqa: SIM115

    def mount(self, _read_only: bool, _make: bool) -> None:
        pass

    def stat(self, path: str) -> tuple:
        if path not in self._places:
            raise OSError(errno.ENOENT)
        return _FOLDER if self._places[path] == "folder" else _FILE, 0, 0, 0, 0, 0, 0, 0, 0, 0

    def open(self, path: str, mode: str) -> object:
        place = self._places[path]
        if isinstance(place, str):  # "loose"
            return open("/nekoboard" + path, mode)
        self._file.seek(place)
        return io.BytesIO(self._file.read(int.from_bytes(self._file.read(4), "little")))


def _mounted(places: "dict[str, int | str]") -> str:
    vfs.mount(_Pack(places), "/.nekoboard")
    return "/.nekoboard"
