"""Frames and commands in, events out. The board and `nekoboard replay` both run this."""

from nekoboard.frame import Frame
from nekoboard.games import catalogue, staleness
from nekoboard.games.common import NEVER_UNDONE
from nekoboard.games.history import History
from nekoboard.sense.contract import Senses
from nekoboard.ticks import elapsed_ms
from nekoboard.wire.fields import Malformed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from nekoboard.wire.types import Rig

# A game is held in memory and folded at every start, so it may not grow for ever. Played ones have
# about 150 events; one that only waits gains a few a day, and is renewed while there is room to play it.
_MOST_EVENTS = 1000
_MOST_EVENTS_UNPLAYED = 250
_SHORT_EVENT_BYTES = 16  # a longer one takes a step for each of packing, unpacking, applying and announcing
# The time to unpack and apply an event goes with its length, plus that of so many bytes.
_EVENT_OVERHEAD_BYTES = 6
_REFOLD_BYTES_A_STEP = 32
_NEW_QUESTION_MS = 3000  # until then, a move cannot be the players' way of passing over the question


def _tared_under(rig: "Rig", counts: "Sequence[int]", net_g: dict[str, float]) -> dict:
    """The `tared` event for this rig, from the cells' counts while each district bore a known load."""
    plates_g = [
        sum([counts[cell["channel"]] / cell["counts_per_g"] for cell in plate["cells"]])
        - net_g[plate["district"]]
        for plate in rig["plates"]
    ]
    return {"type": "tared", "plates_g": plates_g}


class Referee:
    """Call `start` or `resume` first. `announce` is called with every new event and its bytes.

    An observation is recorded, and the verdicts on it, one slice a step.
    `diagnose` gives the drivers' reason for a sensor's fault, if they have one. `keep_alive` is called all
    through `resume`, which for the longest game takes the chip seconds. `params` overrides sensing's
    tuning values by name.
    """

    def __init__(
        self,
        game: str,
        rig: "Rig",
        pieces: dict | None,
        announce: "Callable[[dict, bytes], None]",
        diagnose: "Callable[[str, int], str | None] | None" = None,
        keep_alive: "Callable[[], None]" = lambda: None,
        params: dict | None = None,
    ) -> None:
        self.game = game
        self.rules = catalogue.new_rules(game)
        self._new_rules = type(self.rules)  # the catalogue would import it by name again
        arguments = (rig, pieces, params) if params else (rig, pieces)
        self.senses: Senses = catalogue.part("sense", game, "senses").Senses(*arguments)
        self.packed_events: list[bytes] = []
        self.cleared = False  # whether the last thing sensed was an empty board
        self.busy = False  # the last step did slow work, and has little time left
        self._rig = rig
        self._diagnose = diagnose
        self._keep_alive = keep_alive
        self._announce = announce
        self._vocabulary = catalogue.events(game)
        self._history = History()
        self._pending: Iterator[None] | None = None
        self._now_ms = 0
        self._asked_ms: int | None = None

    def start(self, new_game: dict, seed: int) -> None:
        """Begin a game. If the set-up is `Refused`, the current game goes on."""
        self.settle()
        for _ in self._starting(new_game, seed):
            pass
        self._schedule(self._verdicts())

    def start_another(self, seed: int) -> None:
        """Begin a game like this one, over the next few steps."""
        self.settle()
        self._schedule(self._starting_another(seed))

    def weigh_against(self, counts: "Sequence[int]", net_g: dict[str, float]) -> None:
        """Take the plates' zeros from the cells' counts at a time when each district bore this load.

        Otherwise a new referee takes whatever stands on the board for part of the plates.
        """
        self.settle()
        self.senses.resume(self.rules, _tared_under(self._rig, counts, net_g))

    def net_g(self) -> dict[str, float]:
        return {plate["district"]: grams for plate, grams in zip(self._rig["plates"], self.senses.net_g())}

    def needs_new_game(self) -> bool:
        """Whether the game is over and cleared away, or has no room for more events."""
        if self.cleared and self.rules.over:
            return True
        return len(self.packed_events) >= (_MOST_EVENTS if self.rules.played else _MOST_EVENTS_UNPLAYED)

    def resume(self, packed_events: list[bytes]) -> None:
        """Go on from a journal. Raises `Malformed` if it cannot be read, or is of another game."""
        if catalogue.game_of(packed_events[0]) != self.game:
            raise Malformed("it is another game")
        history, tare, events = History(), None, []
        for packed in packed_events:
            self._keep_alive()
            event = self._vocabulary.decode(packed)
            history.add(event)
            events.append(event)
            if event["type"] == "tared":
                tare = dict(tare or {}, **event)
            elif tare and event["type"] == "tared_moments":
                tare["g_mm"] = event["g_mm"]
        self.packed_events, self._history = list(packed_events), history
        self.rules = self._new_rules()
        self.rules.undone = history.undone
        for number in history.standing:
            self._keep_alive()
            self.rules.apply(number, events[number])
        self.senses.resume(self.rules, tare)
        # The power may have failed between a call and the verdict on it.
        self._schedule(self._verdicts())

    def step(self, frame: Frame) -> None:
        senses, self._now_ms = self.senses, frame.t_ms
        senses.feed(frame)
        if self._pending:
            self._run_slice()
            return
        observation = senses.think()
        self.busy = senses.busy
        if observation:
            self._schedule(self._observing(observation))
            if not senses.busy:
                self._run_slice()

    def command(self, command: dict) -> None:
        """Carry out a player's command. May raise `Refused`."""
        self.settle()
        for event in self.rules.command(command):
            self.record(event)
        self.senses.command(command)

    def refuse_if_stale(self, command: dict, seen_seq: int | None) -> None:
        """`seen_seq` is the newest event that the command's sender had seen. None if of an earlier game."""
        self.settle()
        if seen_seq is None:
            staleness.check_across_games(self.rules, command["type"])
        else:
            unseen = map(self._vocabulary.decode, self.packed_events[seen_seq + 1 :])
            staleness.check(self.rules, command["type"], unseen)

    def record(self, event: dict) -> None:
        self.settle()
        self._append(event)
        if event["type"] == "redone":
            self._schedule(self._redoing(event["events"]))
        else:
            self._schedule(self._after_undo() if event["type"] == "undone" else self._verdicts())

    def settle(self) -> None:
        """Finish the pending work now, in place of one slice a step."""
        while self._pending:
            self._run_slice()

    def _schedule(self, work: "Iterator[None]") -> None:
        self._pending, self.busy = work, True

    def _run_slice(self) -> None:
        if self._pending and next(self._pending, True):
            self._pending = None

    def _starting(self, new_game: dict, seed: int) -> "Iterator[None]":
        started = {"type": "game_started", "game": self.game, "seed": seed}
        trial = self._new_rules()
        trial.apply(0, started)
        yield
        opening = trial.begin(new_game, self._rig)
        yield
        if self.rules.played and not self.rules.over:
            self._append({"type": "abandoned"})
        self.rules = self._new_rules()
        self.packed_events = []
        self._history = History()
        self.rules.undone = self._history.undone
        self.cleared = False
        yield from self.senses.adopt(self.rules) or ()
        for event in [started] + opening:
            yield
            yield from self._recording(event)

    def _starting_another(self, seed: int) -> "Iterator[None]":
        yield from self._starting(self.rules.setup, seed)
        yield from self._verdicts()

    def _observing(self, observation: dict) -> "Iterator[None]":
        kind = observation["type"]
        # A new zero or a sensor's fault may be reported before the app has seen that the board is clear.
        stays_clear, self.cleared = self.cleared and kind in NEVER_UNDONE, False
        if kind == "sensor_fault" and self._diagnose:
            cause = self._diagnose(observation["part"], observation["number"])
            observation["fault"] = cause or observation["fault"]
        asked_ms = self._asked_ms
        self.rules.question_is_new = (
            asked_ms is not None and elapsed_ms(self._now_ms, asked_ms) < _NEW_QUESTION_MS
        )
        for event in self.rules.observe(observation):
            yield from self._recording(event)
            yield from self._verdicts()
        self.cleared = stays_clear or kind == "cleared"

    def _append(self, event: dict) -> None:
        for _ in self._recording(event):
            pass

    def _recording(self, event: dict, is_copy: bool = False) -> "Iterator[None]":
        packed = self._vocabulary.encode(event)
        is_long = len(packed) > _SHORT_EVENT_BYTES
        if is_long:
            yield
        # Rounded as the journal has it, so that live play and a later fold agree exactly.
        event = self._vocabulary.decode(packed)
        yield
        self.packed_events.append(packed)
        number = self._history.add(event)
        if event["type"] != "undone":
            self.rules.apply(number, event)
        if event["type"] == "asked":
            self._asked_ms = self._now_ms
        if is_long:
            yield
        self._announce(event, packed)
        if event["type"] != "undone" and not is_copy:
            yield  # the event is announced; the senses can follow it in the next step
            yield from self.senses.follow(self.rules, event) or ()

    def _verdicts(self) -> "Iterator[None]":
        while verdict := self.rules.verdict():
            yield
            yield from self._recording(verdict)

    def _after_undo(self) -> "Iterator[None]":
        yield from self._refold()
        yield from self.senses.adopt(self.rules) or ()
        yield
        yield from self._verdicts()

    def _redoing(self, numbers: list[int]) -> "Iterator[None]":
        """The copies include the verdicts, and the senses adopt the outcome as they do after an undo."""
        for number in numbers:
            yield
            yield from self._recording(self._vocabulary.decode(self.packed_events[number]), is_copy=True)
        yield from self.senses.adopt(self.rules) or ()
        yield from self._verdicts()

    def _refold(self) -> "Iterator[None]":
        rules, work = self._new_rules(), _REFOLD_BYTES_A_STEP
        rules.undone = self._history.undone
        for number in self._history.standing:
            packed = self.packed_events[number]
            work += len(packed) + _EVENT_OVERHEAD_BYTES
            if work > _REFOLD_BYTES_A_STEP:
                work = len(packed) + _EVENT_OVERHEAD_BYTES
                yield
            event = self._vocabulary.decode(packed)
            if work > _REFOLD_BYTES_A_STEP:
                yield
            rules.apply(number, event)
        yield
        self.rules = rules
