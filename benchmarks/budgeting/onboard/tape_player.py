"""Plays a tape to the unchanged app, under the unix port or WebAssembly."""

import json
import sys

import standins
import tape_record

_TICKS_MASK = (1 << 30) - 1
_LOOP_FROM_STEP = 320  # the chips are up, and nobody has touched the board yet
_DRIVERS_PERIOD = 16  # in steps: their messages repeat


class Stop(BaseException):
    """Not an `Exception`, which the app would take for a crash."""


def report(kind, *values):
    print(json.dumps((kind,) + values))


class TapePlayer:
    """A probe overrides `prepare`, `before` and `after`. Every event is reported, between steps.

    It allocates nothing between quiet steps, as the state of the heap decides what an allocation costs.
    """

    def __init__(self):
        with open(sys.argv[1]) as file:
            self.job = job = json.load(file)
        with open(job["tape"] + "/tape.json") as file:
            self.tape = json.load(file)
        self.step = -1
        self.lap = 1
        self.events = []  # those of the step that has just ended
        self.board = standins.Board(self.tape, self._between_steps)
        self.flash = standins.Flash(job["image"]) if "image" in job else None
        self.out = open(job["out"], "wb") if "out" in job else None  # noqa: SIM115
        self._records = open(job["tape"] + "/steps", "rb")  # noqa: SIM115
        self._steps = self.tape["steps"]
        if "laps" in job:
            self._steps -= self._steps % _DRIVERS_PERIOD
        self._laps = job.get("laps", 1)
        self._last_step = min(job.get("last_step", self._steps), self._steps - 1)  # or it would loop for ever
        self._shift_ms = self._loop_ms = self._buttons = self._heard = 0
        tape_record.record[2] = 3

    def play(self):
        sys.path[:] = ["", ".frozen", "/lib"]
        try:
            self.boot()
        except Stop:
            return
        raise RuntimeError("the app gave up")

    def boot(self):
        if self.flash:
            self.flash.mount()
        self.mounted()
        from nekoboard.drivers import viper

        viper.exchange = tape_record.exchange
        from nekoboard import app, supervisor  # noqa: F401 (a probe may change the app)
        from nekoboard.store.journal import Journal

        def noted(journal, event, packed, now_ms):
            self.events.append(event)
            append(journal, event, packed, now_ms)

        append, Journal.append = Journal.append, noted
        self.prepare()
        supervisor.run()

    def senses(self):
        from nekoboard.games import catalogue

        return catalogue.part("sense", self.tape["game"], "senses").Senses

    def mounted(self):
        """The flash is there, and nothing has been imported from it."""

    def prepare(self):
        """The firmware is imported, and has yet to run."""

    def before(self):
        """A step is about to begin."""

    def after(self):
        """A step has ended, or at step -1 the start-up."""

    def _between_steps(self):
        self.after()
        while self.events:
            report("event", self.step, self.events.pop(0))
        if self.step == self._last_step and self.lap == self._laps:
            raise Stop
        self.step += 1
        if self.step == self._steps:
            self._loop()
        self._cue()
        self.board.tick(None)
        self.before()

    def _loop(self):
        self.lap += 1
        self._shift_ms = (self.board.ticks_ms.get() - self._loop_ms) & _TICKS_MASK
        self.step = _LOOP_FROM_STEP
        self._records.seek(4 * tape_record.RECORD_WORDS * self.step)

    def _cue(self):
        record, radio = tape_record.record, self.tape["radio"]
        self._records.readinto(record)
        self.board.ticks_ms.set((record[0] + self._shift_ms) & _TICKS_MASK)
        if self.step == _LOOP_FROM_STEP - 1:
            self._loop_ms = record[0]
        if record[1] != self._buttons:
            self._buttons = record[1]
            self.board.press(record[1])
        while self._heard < len(radio) and radio[self._heard][0] == self.step:
            self.board.radio.hear(*radio[self._heard][1:])
            self._heard += 1


if __name__ == "__main__":
    TapePlayer().play()
