"""One game's events for one host, only those on flash, so that a power cut cannot take any back."""

from nekoboard.games import catalogue
from nekoboard.store.store import Store
from nekoboard.wire.fields import MAX_WHOLE, Malformed
from nekoboard.wire.framing import EVENT_TICK_MS, Outbox
from nekoboard.wire.protocol import RESPONSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Literal

    Progress = Literal["batch_read", "step_over"]
    Feed = Iterator[Progress]

BATCH_READ = "batch_read"  # the feed may be advanced again in this step
STEP_OVER = "step_over"  # it has nothing to send, or has used the step's time


def feed(store: Store, outbox: Outbox, number: int, first_seq: int) -> "Feed":
    numbers = store.journal.numbers
    while not numbers or number > numbers[-1]:
        yield STEP_OVER
    whole = False
    if number in numbers:
        try:
            length = yield from _events(store, outbox, number, first_seq)
            whole = length >= (store.journal.length(number) or 0)
        except (OSError, Malformed):
            while number == numbers[-1] and store.journal.position()[0] == number:
                yield STEP_OVER  # the game in play has not ended, though no more of it can be read
    lost = None if whole else "overwritten" if number < numbers[0] else "damaged"
    outbox.add(RESPONSES.encode({"type": "game_ended", "lost": lost}))


def _events(store: Store, outbox: Outbox, number: int, first_seq: int) -> "Generator[Progress, None, int]":
    clock = store.clock
    seq, game, run, began_unix_ms, sent_origin = 0, None, None, None, -1
    for batch in store.journal.batches(number):
        if batch is None:
            yield STEP_OVER
            continue
        if game is None:
            yield STEP_OVER  # reading the first batch was enough for one step
            game = catalogue.game_of(next(batch.unpacked())[1])
        if seq + batch.count > first_seq:
            if batch.run != run or run == clock.run:
                run, began_unix_ms = batch.run, clock.began_unix_ms(batch.run)
            origin = None if began_unix_ms is None else began_unix_ms + batch.origin_ms
            if origin != sent_origin:
                sent_origin = origin
                ticks = min(batch.t_ms // EVENT_TICK_MS, MAX_WHOLE)
                unix_ms = None if origin is None else origin + batch.t_ms
                position = {"type": "position", "game": game, "seq": seq, "ticks": ticks, "unix_ms": unix_ms}
                outbox.add(RESPONSES.encode(position))
                yield STEP_OVER
            outbox.waiting.extend(batch.events)
        seq += batch.count
        yield BATCH_READ
    return seq
