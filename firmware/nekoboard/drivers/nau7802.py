"""The twelve NAU7802 bridge converters, read all at once."""

from array import array

from micropython import const

from nekoboard.drivers import health, i2c, pins
from nekoboard.drivers.bring_up import BringUp, Step
from nekoboard.drivers.health import AUDIT_FRAMES
from nekoboard.drivers.viper import FULL_SCALE, exchange, matching, sift
from nekoboard.frame import Frame
from nekoboard.layout import CELLS

_ADDRESS = const(0x2A)

_PU_CTRL = const(0x00)
_RESET = const(0x01)
_DIGITAL_ON = const(0x02)
_ANALOG_ON = const(0x04)
_POWERED_UP = const(0x08)
_CONVERT = const(0x10)
_RESULT_READY = const(0x20)
_USE_LDO = const(0x80)
_POWERED = const(_USE_LDO | _ANALOG_ON | _DIGITAL_ON)

_CTRL1 = const(0x01)
# The LDO needs 0.3 V of headroom. The circuit boards supply 3.7 V, and breakout boards 3.3 V.
_LDO_3V3 = const(4 << 3)
_LDO_3V0 = const(5 << 3)
_GAIN_128 = const(7)

_CTRL2 = const(0x02)
_RATE_80 = const(3 << 4)
_CALIBRATION_ERROR = const(0x08)
_CALIBRATE = const(0x04)  # the internal offset only: a system one would absorb what stands on the plate

_RESULT = const(0x12)
_ADC = const(0x15)
_CHOPPER_CLOCK_OFF = const(0x30)
_POWER_CTRL = const(0x1C)
_FILTER_CAPACITOR = const(0x80)  # puts the capacitor on channel 2's pins across the amplifier's output
_REVISION = const(0x1F)

# The three control registers are read as one word in every frame, since a chip that has browned out
# still answers, and one with the wrong gain still converts.
_READ_STATE = i2c.reading(_ADDRESS, _PU_CTRL, 3)
_WORD = const(0xFFFFFF)
_READY_MASK = const(_WORD ^ _CONVERT << 16)  # that bit acts by its edge, and need not read back
_SETTINGS_MASK = const(_READY_MASK ^ _RESULT_READY << 16)
_SETTINGS = const((_POWERED | _POWERED_UP) << 16 | _GAIN_128 << 8 | _RATE_80)  # but for the LDO
_READ_RESULT = i2c.reading(_ADDRESS, _RESULT, 3)


def _power_up(ldo: int) -> "tuple[Step, ...]":
    return (
        Step(i2c.writing(_ADDRESS, _PU_CTRL, _RESET)),
        Step(i2c.writing(_ADDRESS, _PU_CTRL, _DIGITAL_ON)),
        Step(i2c.writing(_ADDRESS, _PU_CTRL, _DIGITAL_ON | _ANALOG_ON)),
        Step(_READ_STATE, _POWERED_UP << 16, _POWERED_UP << 16, tries=8),
        Step(i2c.reading(_ADDRESS, _REVISION, 1), 0x0F, 0x0F, fault=health.MISSING),
        # The LDO's voltage is chosen before the LDO is, as it wakes up set to 4.5 V.
        Step(i2c.writing(_ADDRESS, _CTRL1, ldo | _GAIN_128)),
        Step(i2c.writing(_ADDRESS, _CTRL2, _RATE_80)),
        Step(i2c.writing(_ADDRESS, _ADC, _CHOPPER_CLOCK_OFF)),
        Step(i2c.writing(_ADDRESS, _POWER_CTRL, _FILTER_CAPACITOR)),
        Step(i2c.writing(_ADDRESS, _PU_CTRL, _POWERED)),
        # The LDO takes 250 ms to settle, and the first ten results are poor.
        Step(i2c.writing(_ADDRESS, _PU_CTRL, _POWERED | _CONVERT), then_wait_ms=375),
        Step(_READ_STATE, _RESULT_READY << 16, _RESULT_READY << 16, fault=health.STALLED),
        Step(i2c.writing(_ADDRESS, _CTRL2, _RATE_80 | _CALIBRATE)),
        Step(_READ_STATE, _CALIBRATE, 0, tries=80, fault=health.CALIBRATION_FAILED),
        Step(_READ_STATE, _CALIBRATION_ERROR, 0, fault=health.CALIBRATION_FAILED),
        Step(
            _READ_STATE, _SETTINGS_MASK, _SETTINGS | ldo << 8, then_wait_ms=80
        ),  # six results for the filter to refill
    )


class Converters:
    def __init__(self, circuit_boards: bool = False) -> None:
        ldo = _LDO_3V3 if circuit_boards else _LDO_3V0
        self._settings = _SETTINGS | ldo << 8
        self._ready = self._settings | _RESULT_READY << 16
        self.health = health.Health(CELLS)
        self.latest = array("i", [0] * CELLS)  # each chip's last result, fit for use or not
        self._bus = i2c.Bus(pins.CELL_SCL, pins.CELL_SDA)
        self._words = self._bus.words
        self._states = array("i", [0] * CELLS)
        self._bring_up = BringUp(self._bus, _power_up(ldo), self.health.fail)
        self._running = 0
        # Since the last audit:
        self._frames = 0
        self._converted = 0
        self._delivered = 0
        self._audited = 0  # running for all that time

    def read(self, frame: Frame) -> None:
        answered = exchange(self._words, _READ_STATE, self._running, self._states)
        lanes = matching(self._states, answered, _READY_MASK, self._ready)
        self._converted |= lanes
        lanes = exchange(self._words, _READ_RESULT, lanes, frame.loads)
        # A repeated value is not marked fresh, so a frozen chip delivers no readings.
        frame.fresh_loads = lanes = sift(frame.loads, lanes, self.latest)
        self._delivered |= lanes
        self._frames += 1
        if self._frames == AUDIT_FRAMES:
            self._audit(answered)
        elif self._bring_up.down:
            self._running |= self._bring_up.step(frame.t_ms)

    def _audit(self, answered: int) -> None:
        self.health.faulty &= ~self._delivered
        dead = self._audited & ~self._delivered
        if dead:
            self._diagnose(dead, answered)
            self._running &= ~dead
            self._bring_up.down |= dead
        self._audited = self._running
        self._frames = self._converted = self._delivered = 0

    def _diagnose(self, dead: int, answered: int) -> None:
        set_up = matching(self._states, dead & answered, _SETTINGS_MASK, self._settings)
        self._bring_up.report_failure(dead & ~set_up, answered, health.RESET)
        converting = set_up & self._converted
        railed = matching(self.latest, converting, _WORD, FULL_SCALE)
        railed |= matching(self.latest, converting, _WORD, FULL_SCALE + 1)
        self.health.fail(set_up & ~converting, health.STALLED)
        self.health.fail(railed, health.SATURATED)
        self.health.fail(converting & ~railed, health.FROZEN)
