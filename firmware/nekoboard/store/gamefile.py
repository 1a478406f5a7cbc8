"""The bytes of one game's file: a header, then batches of events, each with a checksum."""

import struct

from nekoboard.store.files import replace
from nekoboard.wire.checksum import CHECK_SIZE, checked, verified
from nekoboard.wire.fields import BYTES, Malformed, Reader
from nekoboard.wire.framing import EVENT_TICK_MS, read_event, write_event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

IDENTITY_SIZE = 6
_SIGNATURE = b"NKJ\x01"
HEADER_SIZE = 18
_BATCH_HEAD = "<HBIqq"
_BATCH_HEAD_SIZE = 23
_FULL_BATCH = 400  # bytes of events: this bounds the work of reading one, and their count
_READ_SIZE = 2048  # most games whole: opening a file costs more than reading it


def header(identity: bytes, number: int) -> bytes:
    return checked(_SIGNATURE + identity + struct.pack("<I", number))


def identity_of(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            data = verified(file.read(HEADER_SIZE))
    except (OSError, Malformed):
        return None
    return data[4 : 4 + IDENTITY_SIZE] if data.startswith(_SIGNATURE) else None


class Batch:
    """Events, framed just as they go on the air.

    `t_ms` is the game's time at the event before these, and `origin_ms` the uptime, in this `run`
    of the board, at which the game's time would have been zero.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data
        _, self.count, self.run, self.t_ms, self.origin_ms = struct.unpack_from(_BATCH_HEAD, data)
        self.events = verified(data)[_BATCH_HEAD_SIZE:]

    def unpacked(self) -> "Iterator[tuple[int, bytes]]":
        """Each event's time in the game, and its bytes."""
        reader, t_ms = Reader(self.events), self.t_ms
        for _ in range(self.count):
            event = read_event(BYTES.read(reader))
            if event is None:
                raise Malformed("not an event")
            t_ms += event[0] * EVENT_TICK_MS
            yield t_ms, event[1]


class GameReader:
    """Holds no file open, so the game may grow or be deleted between calls."""

    def __init__(self, path: str, expected_header: bytes) -> None:
        self._path = path
        self._header = expected_header
        self._ahead = b""
        self.offset = 0  # just past the last batch returned
        self.copy: bytes | None = None  # of the file, if there is one: opening it takes several steps' time

    def next_batch(self) -> Batch | None:
        """None at the end of the file. Raises `Malformed` at damage, and OSError."""
        if not self.offset and not (self._have(HEADER_SIZE) and self._take(HEADER_SIZE) == self._header):
            raise Malformed("another board's game, a later version, or a damaged header")
        if self._have(_BATCH_HEAD_SIZE):
            size = _BATCH_HEAD_SIZE + (self._ahead[0] | self._ahead[1] << 8) + CHECK_SIZE
            if self._have(size):
                return Batch(self._take(size))
        if self._ahead:
            raise Malformed("cut short")
        return None

    def _have(self, size: int) -> bool:
        if self.copy is not None:
            self._ahead = self.copy[self.offset : self.offset + size]
        elif len(self._ahead) < size:
            with open(self._path, "rb") as file:
                file.seek(self.offset + len(self._ahead))
                self._ahead += file.read(max(_READ_SIZE, size - len(self._ahead)))
        return len(self._ahead) >= size

    def _take(self, size: int) -> bytes:
        taken, self._ahead = self._ahead[:size], self._ahead[size:]
        self.offset += size
        return taken


class GameWriter:
    """Gathers events until `commit`."""

    def __init__(self, path: str, number: int, run: int, origin_ms: int) -> None:
        self.path = path
        self.number = number
        self.length = 0  # events, whether on flash or not
        self.stored_length = 0
        self.stored = b""  # all that the file holds
        self.t_ms = 0
        self.origin_ms = origin_ms
        self.unwritten = b""
        self._run = run
        self._events = bytearray()
        self._count = 0
        self._t_before_ms = 0

    def append(self, packed: bytes, uptime_ms: int) -> None:
        if not self._count:
            self._t_before_ms = self.t_ms
        wait_ticks = max(0, uptime_ms - self.origin_ms - self.t_ms) // EVENT_TICK_MS
        write_event(self._events, wait_ticks, packed)
        self.t_ms += wait_ticks * EVENT_TICK_MS
        self.length += 1
        self._count += 1
        if len(self._events) >= _FULL_BATCH:
            self._seal()

    def commit(self, identity: bytes) -> None:
        """May raise OSError. Writing at a known offset makes it safe to try again."""
        self._seal()
        stored = (self.stored or header(identity, self.number)) + self.unwritten
        if not self.stored:
            replace(self.path, stored)
        elif self.unwritten:
            with open(self.path, "r+b") as file:
                file.seek(len(self.stored))
                file.write(self.unwritten)
        self.stored = stored
        self.stored_length = self.length
        self.unwritten = b""

    def _seal(self) -> None:
        if self._count:
            fields = len(self._events), self._count, self._run, self._t_before_ms, self.origin_ms
            self.unwritten += checked(struct.pack(_BATCH_HEAD, *fields) + self._events)
            self._events, self._count = bytearray(), 0
