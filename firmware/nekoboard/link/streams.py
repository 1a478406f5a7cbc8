"""Frames, lights and the screen's text. They are sent when nothing else waits, and may be dropped."""

from collections import deque

from micropython import const

from nekoboard.frame import Frame
from nekoboard.store.journal import Journal
from nekoboard.wire import rawframe
from nekoboard.wire.protocol import RESPONSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FRAMES_OVERDUE = const(64)  # until so many wait, they are packed only in steps with time to spare
_FRAMES_QUEUED = const(_FRAMES_OVERDUE + 24)  # enough for a radio stall of 0.3 s besides
_LEAST_STEPS_BETWEEN_VALUES = const(8)
_STEPS_A_PACKET = const(2)  # so the lights or the text take at most 40 packets a second


class Stream:
    def watch(self) -> "Subscription":
        raise NotImplementedError


class Subscription:
    """One host's subscription to a stream."""

    def is_overdue(self) -> bool:
        """Whether it must be served even in a step that has no time to spare."""
        return False

    def take(self, packet_size: int) -> bytes | None:
        raise NotImplementedError

    def close(self) -> None:
        pass


class Frames(Stream):
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._queues: list[deque[tuple]] = []
        self._frame = Frame()
        self._message = bytearray(RESPONSES.encode({"type": "frame", "data": bytes(rawframe.SIZE)}) + b"\0")
        self._serial = 0

    def offer(self, frame: Frame) -> None:
        if self._queues:
            self._queue(frame)

    def _queue(self, frame: Frame) -> None:
        self._serial = (self._serial + 1) & 0xFFFF
        place = self._serial, self._journal.position()[1]
        copy = place, frame.t_ms, frame.loads[:], frame.strips[:], frame.fresh_loads, frame.fresh_strips
        for queue in self._queues:
            if len(queue) < _FRAMES_QUEUED:
                queue.append(copy)

    def _packed(self, copy: tuple) -> bytes:
        frame = self._frame
        place, frame.t_ms, frame.loads, frame.strips, frame.fresh_loads, frame.fresh_strips = copy
        rawframe.pack_into(self._message, len(self._message) - 1 - rawframe.SIZE, frame, place[0], place[1])
        return bytes(self._message[:-1])

    def watch(self) -> Subscription:
        return _FramesSubscription(self._queues, self._packed)


class _FramesSubscription(Subscription):
    def __init__(self, queues: "list[deque[tuple]]", pack: "Callable[[tuple], bytes]") -> None:
        self._queue: deque[tuple] = deque((), _FRAMES_QUEUED)  # noqa: RUF037 (MicroPython needs both)
        self._queues, self._pack = queues, pack
        queues.append(self._queue)

    def is_overdue(self) -> bool:
        return len(self._queue) >= _FRAMES_OVERDUE

    def take(self, packet_size: int) -> bytes | None:
        return self._pack(self._queue.popleft()) if self._queue else None

    def close(self) -> None:
        self._queues[:] = [queue for queue in self._queues if queue is not self._queue]


class Newest(Stream):
    """A stream of which only the newest value matters. `to_message` makes a response of one."""

    def __init__(self, to_message: "Callable[[Any], dict]") -> None:
        self.value: object = None
        self.to_message = to_message

    def offer(self, value: object) -> None:
        """It must not be altered afterwards. Offering the same object again costs nothing."""
        self.value = value

    def watch(self) -> Subscription:
        return _NewestSubscription(self)


class _NewestSubscription(Subscription):
    def __init__(self, stream: Newest) -> None:
        self._stream = stream
        self._sent: object = None
        self._pause_steps = 0

    def take(self, packet_size: int) -> bytes | None:
        if self._pause_steps:
            self._pause_steps -= 1
        elif self._sent is not self._stream.value:
            return self._encode(packet_size)
        return None

    def _encode(self, packet_size: int) -> bytes:
        self._sent = self._stream.value
        message = RESPONSES.encode(self._stream.to_message(self._sent))
        self._pause_steps = max(
            _LEAST_STEPS_BETWEEN_VALUES, _STEPS_A_PACKET * (len(message) // packet_size + 1)
        )
        return message
