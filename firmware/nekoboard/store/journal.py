"""Every game's events on flash, one file a game.

An event is known for ever by the journal's identity, its game's number and its place in the game.
Hosts are sent only what is on flash, so those three never come to mean another event.
"""

from nekoboard.store import gamefile
from nekoboard.store.clock import Clock
from nekoboard.store.game_index import GameIndex
from nekoboard.store.gamefile import Batch, GameReader, GameWriter
from nekoboard.wire.fields import Malformed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

GAMES_KEPT = 64
_PLAYED_LENGTH = 7  # a game of fewer events was only set up, and does not count among those kept
_MOST_FILES = 200
_MOST_UNSAVED_GAMES = 3


class Journal:
    def __init__(self, folder: str, clock: Clock, fresh_identity: bytes) -> None:
        self._index = GameIndex(folder)
        self._clock = clock
        self.numbers = sorted(self._index.length_before)  # of the games on flash
        self.identity = self._find_identity() or fresh_identity
        self.dirty = False
        self._writers: list[GameWriter] = []  # the game in play, after any that are not yet saved
        self._last_game = self._reopen(self.numbers[-1]) if self.numbers else []

    def last_game(self) -> list[bytes]:
        """The packed events that `append` will add to. For one call, at start-up."""
        events, self._last_game = self._last_game, []
        return events

    def append(self, event: dict, packed: bytes, now_ms: int) -> None:
        uptime_ms = self._clock.uptime_ms(now_ms)
        if event["type"] == "game_started" or not self._writers:
            self._begin(uptime_ms)
        self._writers[-1].append(packed, uptime_ms)
        self.dirty = True

    def position(self) -> tuple[int, int]:
        """The number of the game in play and its length, whether on flash or not."""
        return (self._writers[-1].number, self._writers[-1].length) if self._writers else (0, 0)

    def commit(self) -> None:
        """May raise OSError, and can then be tried again."""
        while self.dirty:
            writer = self._writers[0]
            if not writer.stored:
                self._index.make_folder(writer.number)
            writer.commit(self.identity)
            if writer.number not in self.numbers:
                self.numbers.append(writer.number)
            if len(self._writers) > 1:
                self._writers.pop(0)
            else:
                self.dirty = False
        self._prune()

    def drop_oldest(self) -> bool:
        """Make room, if any game but the newest is left."""
        if len(self.numbers) < 2:
            return False
        self._index.remove(self.numbers.pop(0))
        return True

    def length(self, number: int) -> int | None:
        """How many events a game had, or has so far on flash. None if that is no longer known."""
        for writer in self._writers:
            if writer.number == number:
                return writer.stored_length
        return self._index.length_before.get(number + 1)

    def batches(self, number: int) -> "Iterator[Batch | None]":
        """A stored game, from its start until another follows it; None while there is nothing new.

        Raises `Malformed` or OSError at damage.
        """
        reader = self._reader(number)
        writer = self._writers[0]
        while True:
            reader.copy = writer.stored if writer.number == number else None
            if writer.number == number and reader.offset >= len(writer.stored):
                if self.numbers[-1] != number:
                    return
                yield None
            elif batch := reader.next_batch():
                yield batch
            else:
                return

    def _reader(self, number: int) -> GameReader:
        return GameReader(self._index.path(number), gamefile.header(self.identity, number))

    def _find_identity(self) -> bytes | None:
        for number in reversed(self.numbers):
            if identity := gamefile.identity_of(self._index.path(number)):
                return identity
        return None

    def _begin(self, origin_ms: int) -> GameWriter:
        number, length = self.position()
        self._index.length_before[number + 1] = length
        self._writers.append(GameWriter(self._index.path(number + 1), number + 1, self._clock.run, origin_ms))
        if len(self._writers) > _MOST_UNSAVED_GAMES:
            given_up = self._writers.pop(1)  # the first may have a file, and a host following it
            del self._index.length_before[given_up.number]
        return self._writers[-1]

    def _reopen(self, number: int) -> list[bytes]:
        reader, events, intact, t_ms = self._reader(number), [], b"", 0
        writer = GameWriter(self._index.path(number), number, self._clock.run, 0)
        self._writers.append(writer)
        try:
            while batch := reader.next_batch():
                for t_ms, packed in list(batch.unpacked()):  # noqa: B007
                    events.append(packed)
                intact += batch.data
            damaged = False
        except (OSError, Malformed) as reason:
            print(f"{writer.path} is damaged after {len(events)} events ({reason})")
            damaged = True
        # Damage counts as one event more than can be read, which tells hosts that some are missing.
        writer.length = writer.stored_length = len(events) + damaged
        writer.stored = gamefile.header(self.identity, number) + intact
        if damaged and events:
            # A host may hold the events that are lost, so their places must not be given out again.
            writer = self._begin(0)
            writer.length, writer.unwritten, self.dirty = len(events), intact, True
        writer.t_ms, writer.origin_ms = t_ms, -t_ms
        return events

    def _prune(self) -> None:
        if len(self.numbers) <= GAMES_KEPT:
            return
        before = self._index.length_before
        played = sum(before[number] >= _PLAYED_LENGTH for number in self.numbers[1:])
        while played > GAMES_KEPT or len(self.numbers) > _MOST_FILES:
            played -= before[self.numbers[1]] >= _PLAYED_LENGTH
            self.drop_oldest()
