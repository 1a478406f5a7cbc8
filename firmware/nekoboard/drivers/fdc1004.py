"""The FDC1004 capacitance converter and its four strips."""

from array import array

from micropython import const

from nekoboard.drivers import health, i2c, pins
from nekoboard.drivers.bring_up import BringUp, Step
from nekoboard.drivers.health import AUDIT_FRAMES
from nekoboard.drivers.viper import exchange
from nekoboard.frame import Frame
from nekoboard.layout import STRIPS

_ADDRESS = const(0x50)
_LANE = const(1)
_ALL_STRIPS = const(0xF)

_CONF_MEAS = const(0x08)
_AGAINST_CAPDAC = const(4 << 10)

_FDC_CONF = const(0x0C)
_RESET = const(0x8000)
# Two strips are read in each frame, which halves the time on the bus. The one converter serves the
# inputs in turn, so 200 a second gives each strip 50 results for its 40 reads.
_SETTINGS = const(2 << 10 | 1 << 8 | 0xF0)  # that rate, repeating, all four
_SETTINGS_MASK = const(0xFFF0)
_FIRST_DONE = const(0x8)  # the other three follow in lower bits
_DEVICE_ID = const(0xFF)

# A result spans 16 pF either side of the CAPDAC's offset, and is specified for 15.
_CAPDAC_FF = const(3125)
_CAPDAC_TOP = const(31)
_RECENTRE_FF = const(12000)
_RANGE_FF = const(15000)
_RECENTRE_READS = const(6)  # successive reads beyond _RECENTRE_FF, after which the offset is changed
_SETTLING_READS = const(2)
_NO_RESULT = const(1 << 24)  # wider than any result

_READ_STATE = i2c.reading(_ADDRESS, _FDC_CONF, 2)


class _Strip:
    """One input, and the CAPDAC offset that keeps it in range."""

    def __init__(self, index: int, bus: i2c.Bus) -> None:
        self.bit = 1 << index
        self.done_bit = _FIRST_DONE >> index
        high_word = i2c.reading(_ADDRESS, 2 * index, 2)
        self._read_result = high_word + i2c.reading(_ADDRESS, 2 * index + 1, 2, keep=1)
        self.configure = bytearray(i2c.writing(_ADDRESS, _CONF_MEAS + index, 0, 0))
        self.capdac = 0
        self.out_of_range = False
        self.saturated = False  # no offset brings it into range
        self._index = index
        self._words, self._values = bus.words, bus.values
        self._raw = 0
        self._offset_ff = 0
        self._reads_outside = 0  # successive reads beyond _RECENTRE_FF
        self._settling = 0
        self._splice = False
        self._last_ff = 0
        self._set_capdac(0)

    def read(self, state: int, strips: array) -> int:
        """Put a new result in `strips` as femtofarads, and return this strip's bit, if it is fit for use."""
        if not (state & self.done_bit and exchange(self._words, self._read_result, _LANE, self._values)):
            return 0
        raw, last = self._values[0], self._raw
        self._raw = raw
        if last == _NO_RESULT or (raw == last and not self.out_of_range):
            return 0
        ff = (raw >> 4) * 125 >> 12  # 2**19 counts are a picofarad; this order stays within 31 bits
        if (self._reads_outside or not -_RECENTRE_FF < ff < _RECENTRE_FF) and not self._keep_in_range(ff):
            return 0
        strips[self._index] = self._offset_ff + ff
        return self.bit

    def discard_next(self) -> None:
        """Ignore the first result after a reset, which differs from the last even if the chip is frozen."""
        self._raw = _NO_RESULT

    def _keep_in_range(self, ff: int) -> bool:
        """Deal with a result near or past the limits, or just after such a one. True if it can be used."""
        if self._settling:
            self._settling -= 1
            return False
        self.out_of_range = not -_RANGE_FF < ff < _RANGE_FF
        if not self.out_of_range:
            self.saturated = False
            if self._splice:
                # CAPDAC steps are uneven by as much as a touch, so carry on from the last value.
                self._offset_ff = self._last_ff - ff
                self._splice = False
            self._last_ff = self._offset_ff + ff
        self._reads_outside = (
            0 if -_RECENTRE_FF < ff < _RECENTRE_FF else min(self._reads_outside + 1, _RECENTRE_READS)
        )
        if self._reads_outside == _RECENTRE_READS:
            self._change_range(ff)
        return not self.out_of_range

    def _change_range(self, ff: int) -> None:
        self._splice = not self.out_of_range
        if self._splice:
            capdac = min(max(self.capdac + ff // _CAPDAC_FF, 0), _CAPDAC_TOP)
            self._reads_outside = 1
        else:
            # Always search upward from nothing, so that a strip which comes back finds its old offset.
            capdac = min(self.capdac + 6, _CAPDAC_TOP) if ff > 0 and self.capdac < _CAPDAC_TOP else 0
            self._offset_ff = capdac * _CAPDAC_FF
            if self.capdac == (_CAPDAC_TOP if ff > 0 else 0):
                self.saturated = True
        self._set_capdac(capdac)
        exchange(self._words, self.configure, _LANE, self._values)
        self._settling = _SETTLING_READS

    def _set_capdac(self, capdac: int) -> None:
        self.capdac = capdac
        i2c.rewrite(self.configure, self._index << 13 | _AGAINST_CAPDAC | capdac << 5)


class Strips:
    def __init__(self) -> None:
        self.health = health.Health(STRIPS)
        bus = i2c.Bus(pins.STRIP_SCL, (pins.STRIP_SDA,))
        self._words, self._values = bus.words, bus.values
        self._strips = tuple(_Strip(index, bus) for index in range(STRIPS))
        self._pairs = self._strips[:2], self._strips[2:]
        power_up = (
            (
                # It may reset before it acknowledges the last byte. The next two steps prove it is there.
                Step(i2c.writing(_ADDRESS, _FDC_CONF, _RESET >> 8, 0), acknowledged=False),
                Step(_READ_STATE, _RESET, 0, tries=8),
                Step(i2c.reading(_ADDRESS, _DEVICE_ID, 2), 0xFFFF, 0x1004, fault=health.MISSING),
            )
            + tuple(Step(strip.configure) for strip in self._strips)
            + (Step(i2c.writing(_ADDRESS, _FDC_CONF, _SETTINGS >> 8, _SETTINGS & 0xFF)),)
        )
        self._bring_up = BringUp(bus, power_up, self._fail_chip)
        # Since the last audit:
        self._frames = 0
        self._done = 0
        self._delivered = 0

    def capdacs(self) -> "list[int]":
        return [strip.capdac for strip in self._strips]

    def read(self, frame: Frame) -> None:
        if self._bring_up.down:
            frame.fresh_strips = 0
            self._bring_up.step(frame.t_ms)
            return
        # No loop and few locals: MicroPython puts a function of more than 11 words on the heap.
        answered = exchange(self._words, _READ_STATE, _LANE, self._values)
        state = self._values[0]
        fresh = 0
        if answered and state & _SETTINGS_MASK == _SETTINGS:
            self._done |= state
            pair = self._pairs[self._frames & 1]
            fresh = pair[0].read(state, frame.strips)
            fresh |= pair[1].read(state, frame.strips)
        frame.fresh_strips = fresh
        self._delivered |= fresh
        self._frames += 1
        if self._frames == AUDIT_FRAMES:
            self._audit(answered, state)

    def _audit(self, answered: int, state: int) -> None:
        self.health.faulty &= ~self._delivered
        if not answered or state & _SETTINGS_MASK != _SETTINGS:
            if not self._delivered:
                self._bring_up.report_failure(_LANE, answered, health.RESET)
                self._restart()
        elif self._delivered != _ALL_STRIPS:
            self._diagnose()
        self._frames = self._done = self._delivered = 0

    def _diagnose(self) -> None:
        for strip in self._strips:
            if self._delivered & strip.bit:
                continue
            converting = self._done & strip.done_bit
            if not converting or not strip.out_of_range:
                self.health.fail(strip.bit, health.FROZEN if converting else health.STALLED)
                self._restart()
            elif strip.saturated:  # it goes on searching for a range meanwhile
                self.health.fail(strip.bit, health.SATURATED)

    def _restart(self) -> None:
        self._bring_up.down = _LANE
        for strip in self._strips:
            strip.discard_next()

    def _fail_chip(self, lanes: int, fault: int) -> None:
        if lanes:
            self.health.fail(_ALL_STRIPS, fault)
