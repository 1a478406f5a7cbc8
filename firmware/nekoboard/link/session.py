"""The traffic of one connection: requests in, and replies, events and streams out, in that order."""

from micropython import const

from nekoboard.link.channel import Channel, Denied
from nekoboard.link.feed import STEP_OVER
from nekoboard.link.requests import Requests
from nekoboard.link.slices import WAITING
from nekoboard.wire.fields import Malformed
from nekoboard.wire.protocol import RESPONSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.link.slices import Slices
    from nekoboard.link.streams import Subscription

_FULL_OUTBOX = const(512)  # nothing more is read from flash, or from the host, while this much waits
_OVERDUE_MESSAGES = 2  # in a step with no time to spare. With one, a backlog of frames could only grow
_BATCHES_A_STEP = const(3)
_FINISHED = object()
_GOODBYE_STEPS = const(16)  # time for the goodbye to be sent


class Session:
    def __init__(self, channel: Channel, requests: Requests) -> None:
        self.channel = channel
        self.requests = requests
        self._inbox = requests.inbox
        self._outbox = requests.outbox
        self._answering: Slices[None] | None = None
        self._steps_to_close = 0

    def work(self) -> bool:
        """One slice of answering or of reading the journal, if there is any to do."""
        if self._steps_to_close:
            return False
        if self.channel.received or self._inbox.waiting:
            self._read()
        if self._steps_to_close or len(self._outbox.waiting) >= _FULL_OUTBOX:
            return False
        return self._answer_one_slice() or self._feed_one_slice()

    def send(self, may_work: bool) -> None:
        if self._steps_to_close:
            self._steps_to_close -= 1
            if not self._steps_to_close:
                self.channel.hang_up()
        elif self.requests.subscriptions:
            self._add_from_streams(may_work)
        if self._outbox.waiting and self.channel.open and self.channel.ready():
            self._send_packets()

    def say_goodbye(self, denial: Denied) -> None:
        self._outbox.add(RESPONSES.encode(denial.message("goodbye")))
        self._steps_to_close = _GOODBYE_STEPS

    def _send_packets(self) -> None:
        for _ in range(self.channel.packets_a_step):
            packet = self._outbox.peek(self.requests.packet_size())
            if not self.channel.send(packet):
                return
            self._outbox.sent(packet)
            if not self._outbox.waiting:
                return

    def _read(self) -> None:
        try:
            self._receive()
            if not self._answering and (message := self._inbox.take()) is not None:
                self._answering = self.requests.answer(message)
        except Malformed as reason:
            self.say_goodbye(Denied("malformed", str(reason)))
        except Denied as denial:
            self.say_goodbye(denial)

    def _receive(self) -> None:
        received = self.channel.received
        while received and not self.channel.flooded:
            self._inbox.add(received.pop(0))
            if len(self._inbox.waiting) > 2 * self._inbox.max_message:
                self.channel.flooded = True
        if self.channel.flooded:
            raise Denied("busy", "too many writes: wait for each reply")

    def _answer_one_slice(self) -> bool:
        """Returns whether it did any work. A request that only waits must not delay events."""
        if not self._answering:
            return False
        progress = next(self._answering, _FINISHED)
        if progress is _FINISHED:
            self._answering = None
        return progress is not WAITING

    def _feed_one_slice(self) -> bool:
        waiting, batches = len(self._outbox.waiting), 0
        while self.requests.feed and batches < _BATCHES_A_STEP:
            progress = next(self.requests.feed, _FINISHED)
            if progress is _FINISHED:
                self.requests.feed = None
            elif progress == STEP_OVER:
                break
            batches += 1
        return batches > 0 or len(self._outbox.waiting) > waiting

    def _add_from_streams(self, may_work: bool) -> None:
        for watched in self.requests.subscriptions:
            if may_work or watched[1].is_overdue():
                self._add_from_stream(watched[1], may_work)

    def _add_from_stream(self, subscription: "Subscription", may_work: bool) -> None:
        """Fill only the next packet, so that an event never waits long behind a stream."""
        size = self.requests.packet_size()
        left = size if may_work else _OVERDUE_MESSAGES
        while left and len(self._outbox.waiting) < size and (message := subscription.take(size)):
            self._outbox.add(message)
            left -= 1
