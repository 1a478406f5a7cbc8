"""Runs commands and calls. Each acts once, however often it is sent, and survives a lost connection."""

import json
import sys

from micropython import const

from nekoboard.games import catalogue
from nekoboard.games.contract import Refused
from nekoboard.link.channel import Denied
from nekoboard.store.store import Store
from nekoboard.ticks import elapsed_ms
from nekoboard.wire.fields import Malformed
from nekoboard.wire.protocol import MAX_RESPONSE, RESPONSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    Work = Generator[None, None, dict]  # returns the reply

_CACHED_REPLIES = const(32)
_LONG_REPLY = const(128)  # bytes; a longer reply is cached only until the next request
_MOST_RUNNING = const(4)
# Each command may cost a write to flash, during which nothing is sensed.
_COMMAND_BURST = const(20)
_COMMAND_INTERVAL_MS = const(500)
_GENERATOR = type((lambda: (yield))())


class Job:
    def __init__(self, work: "Work") -> None:
        self.work = work
        self.reply: bytes | None = None


class _ReplyCache:
    """The newest jobs, so that one sent again gets its reply and is not done again."""

    def __init__(self) -> None:
        self._jobs: list[tuple[int, Job]] = []

    def find(self, token: int) -> Job | None:
        for known, job in self._jobs:
            if known == token:
                return job
        return None

    def add(self, token: int, job: Job) -> Job:
        if self._jobs:
            known, last = self._jobs[-1]
            if last.reply and len(last.reply) > _LONG_REPLY:
                brief = Job(last.work)
                brief.reply = RESPONSES.encode(Denied("declined", "that has been done already").message())
                self._jobs[-1] = known, brief
        self._jobs = self._jobs[1 - _CACHED_REPLIES :] + [(token, job)]
        return job


class Dispatcher:
    def __init__(self, store: Store, game: str, execute: "Callable[[dict], None]") -> None:
        self.game = game
        self.calls: "dict[str, tuple[Callable[[Any], Any], bool]]" = {}
        self.running: list[Job] = []
        self._store = store
        self._execute = execute
        self._commands = catalogue.commands(game)
        self._past_commands = _ReplyCache()
        self._past_calls = _ReplyCache()
        self._allowance = _COMMAND_BURST
        self._allowed_ms = 0

    def step(self) -> None:
        """One slice of one job."""
        job = self.running.pop(0)
        try:
            next(job.work)
        except StopIteration as finished:
            job.reply = RESPONSES.encode(finished.value)
        except Denied as denial:
            job.reply = RESPONSES.encode(denial.message())
        else:
            self.running.append(job)

    def command(self, request: dict, now_ms: int) -> Job:
        token = self._token(request)
        if job := self._past_commands.find(token):
            return job
        earned = elapsed_ms(now_ms, self._allowed_ms) // _COMMAND_INTERVAL_MS
        if earned:
            self._allowance, self._allowed_ms = min(_COMMAND_BURST, self._allowance + earned), now_ms
        if not self._allowance:
            raise Denied("busy", "too many commands: two a second at most")
        self._allowance -= 1
        return self._past_commands.add(token, self._begin(self._command(request)))

    def call(self, request: dict, argument: bytes, authenticated: bool) -> Job:
        if request["name"] not in self.calls:
            raise Denied("declined", "this firmware has no such call")
        handler, needs_key = self.calls[request["name"]]
        if not needs_key:  # it only reads, and hosts with no key must not flush the cache
            return self._begin(self._call(handler, argument))
        if not authenticated:
            raise Denied("no_key", "this call needs a key")
        token, past = self._token(request), self._past_calls
        return past.find(token) or past.add(token, self._begin(self._call(handler, argument)))

    def saved(self) -> "Generator[None, None, None]":
        """Wait until everything is on flash, so that a power cut cannot take back what a reply reports."""
        while self._store.dirty() and not self._store.trouble:
            yield

    def _token(self, request: dict) -> int:
        if request["run"] != self._store.clock.run:
            raise Denied("restarted", "the board has restarted since this was first sent")
        return request["token"]

    def _begin(self, work: "Work") -> Job:
        if len(self.running) >= _MOST_RUNNING:
            raise Denied("busy", "the board is busy with other requests")
        self.running.append(Job(work))
        return self.running[-1]

    def _command(self, request: dict) -> "Work":
        if request["game"] != self.game:
            raise Denied("declined", f"the board is set up for {self.game}")
        try:
            command = self._commands.decode(request["packed"])
        except Malformed as reason:
            raise Denied("malformed", str(reason))
        if "seq" in request:
            command["seen"] = {"game_number": request["game_number"], "seq": request["seq"]}
        yield
        journal = self._store.journal
        before = journal.position()
        try:
            self._execute(command)
        except Exception as error:
            if journal.position() != before and not isinstance(error, Refused):
                raise  # half done: only a restart from the journal is safe
            raise _denial(error)
        number, length = journal.position()
        yield from self.saved()
        return {"type": "done", "game_number": number, "length": length}

    def _call(self, handler: "Callable[[Any], Any]", argument: bytes) -> "Work":
        try:
            value = json.loads(argument) if argument else None
            yield
            answer = handler(value)
            if isinstance(answer, _GENERATOR):
                answer = yield from answer
            yield
            text = json.dumps(answer, separators=(",", ":"))
        except Exception as error:
            raise _denial(error)
        yield
        if len(text.encode()) > MAX_RESPONSE - 8:
            raise Denied("declined", "the answer is too long to send")
        yield from self.saved()
        return {"type": "answer", "json": text}


def _denial(error: Exception) -> Denied:
    """Turn any error from a handler into a refusal, so that bad input cannot restart the board."""
    if isinstance(error, Refused):
        return Denied("declined", str(error)[:200])
    if not isinstance(error, ValueError):
        sys.print_exception(error)
    return Denied("malformed", f"{type(error).__name__}: {error}"[:200])
