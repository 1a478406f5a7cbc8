"""The board's end of the link: every host, over the radio or the cable."""

import json

from nekoboard.link.cable import Cable
from nekoboard.link.channel import Channel, Denied
from nekoboard.link.dispatcher import Dispatcher
from nekoboard.link.keys import Keys
from nekoboard.link.radio import Radio
from nekoboard.link.requests import Requests
from nekoboard.link.services import Services
from nekoboard.link.session import Session
from nekoboard.link.streams import Frames, Newest, Stream
from nekoboard.store.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from nekoboard.link.cable import Console
    from nekoboard.link.services import FirmwareSink

_MOST_CENTRALS = 3  # of the radio's four links, so that one is always free for a host with a key


class Link:
    """`execute` carries out a game's command, and may raise `Refused`.

    A command has a `seen`, with a `game_number` and a `seq`, if its sender named the last event shown.
    """

    def __init__(
        self,
        store: Store,
        game: str,
        execute: "Callable[[dict], None]",
        unique_id: bytes,
        random_bytes: "Callable[[int], bytes]",
        console: "Console",
    ) -> None:
        self.keys = Keys(store.settings, random_bytes)
        self._dispatcher = Dispatcher(store, game, execute)
        self.frames = Frames(store.journal)
        self.lights = Newest(lambda rgb: {"type": "lights", "rgb": rgb})
        self.screen = Newest(lambda text: {"type": "screen", "json": json.dumps(text)})
        streams: dict[str, Stream] = {"frames": self.frames, "lights": self.lights, "screen": self.screen}
        self._services = Services(
            store, self.keys, self._dispatcher, streams, unique_id, random_bytes, self.forget_hosts
        )
        self._sessions: list[Session] = []
        self._new_channels: list[Channel] = []
        self._dispatcher_ran_last = False
        self._cable = Cable(console, self._new_channels)
        try:
            self._radio = Radio(unique_id, self._new_channels)
        except OSError as error:
            print(f"Bluetooth would not start ({error}); playing on without it")
            self._radio = None

    @property
    def has_radio(self) -> bool:
        return self._radio is not None

    def send_firmware_to(self, sink: "FirmwareSink") -> None:
        self._services.firmware_sink = sink

    def allow_pairing(self, now_ms: int) -> None:
        self.keys.open_pairing(now_ms)

    def forget_hosts(self) -> None:
        self.keys.forget()
        for session in self._sessions:
            if session.requests.has_signed and not session.channel.trusted:
                session.say_goodbye(Denied("no_key", "the board has forgotten its hosts"))

    def serve(self, name: str, handler: "Callable[[Any], Any]", needs_key: bool = True) -> None:
        """Let hosts call `handler` with any JSON. It returns JSON, or is a generator that does.

        It may raise `Refused`. One that needs no key must change nothing.
        """
        self._dispatcher.calls[name] = handler, needs_key

    def step(self, now_ms: int, may_work: bool = True) -> None:
        """Unless it `may_work`, it only passes packets. Allocates nothing while there is no traffic.

        This and its callees are kept short, as MicroPython puts a large call frame on the heap.
        """
        self._services.now_ms = now_ms
        if self.keys.pairing_open:
            self.keys.step(now_ms)
        self._cable.step()
        if self._radio:
            self._radio.step()
        while self._new_channels:
            self._admit(self._new_channels.pop(0))
        if may_work and (self._sessions or self._dispatcher.running):
            may_work = not self._run_one_slice()
        if self._sessions:
            self._send(may_work)

    def _send(self, may_work: bool) -> None:
        for session in self._sessions:
            if not session.channel.open:
                session.requests.close()
                self._sessions.remove(session)
                break
            session.send(may_work)

    def _run_one_slice(self) -> bool:
        """However many hosts there are, a step does one slice of work, and they take turns."""
        if (not self._dispatcher.running or self._dispatcher_ran_last) and self._run_a_session():
            self._dispatcher_ran_last = False
        elif self._dispatcher.running:
            self._dispatcher_ran_last = True
            self._dispatcher.step()
        else:
            return False
        return True

    def _run_a_session(self) -> bool:
        for session in self._sessions:
            if session.channel.open and session.work():
                self._sessions.remove(session)
                self._sessions.append(session)
                return True
        return False

    def _admit(self, channel: Channel) -> None:
        if not channel.open:
            return
        newcomer = Session(channel, Requests(self._services, channel))
        centrals = [each for each in self._sessions if each.channel.open and not each.channel.trusted]
        if not channel.trusted and len(centrals) >= _MOST_CENTRALS:
            keyless = [each for each in centrals if not each.requests.has_signed]
            (keyless + [newcomer])[0].channel.hang_up()
        self._sessions.append(newcomer)
