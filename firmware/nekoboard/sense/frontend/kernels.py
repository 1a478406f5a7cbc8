"""The inner loops of sensing, in viper. Without their decorators they are plain Python.

The desktop's viper reads a word as unsigned and the chip's as signed, so whatever a kernel reads
is kept non-negative: a signed quantity is stored plus BIAS, which cancels in every difference.

The trace is a ring of ROWS frames. A row holds, for each of the four plates, its force in mg and
its two moments about the board's centre in g·mm, and then the four plates' strips in fF.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    ptr32 = array  # viper knows the name, and takes a pointer to whatever array it is given

BIAS = const(1 << 26)
ROWS = const(256)  # 3.2 s
WIDTH = const(16)
_WRAP = const(ROWS * WIDTH - 1)

# A sensor's record.
RECORD = const(16)
SOURCE = const(0)  # its place in the frame
BAD_COUNT = const(1)  # rises with every frame that brings no good reading, and falls with those that do
SYMPTOM = const(2)
_RAW = const(3)  # the last good reading, in counts
_NEWEST = const(4)
_OLD = const(5)
_OLDER = const(6)
_ACCEPTED = const(7)  # the last reading that was no spike
READINGS = (_NEWEST, _OLD, _OLDER, _ACCEPTED)
GAIN = const(8)  # mg a count, times 4096
REVERSED = const(9)
X = const(10)  # mm times 16.384, so that 14 bits down from mg·X is g·mm
Y = const(11)
_OUTLYING = const(12)
_ACTIVITY = const(13)
_RINGING = const(14)  # each leap adds _LEAP_FRAMES, and each other frame takes one away

SILENT = const(0)
FROZEN = const(1)
SATURATED = const(2)
STUCK = const(3)
MAX_BAD_COUNT = const(48)

_RAIL = const(0x7FFF00)  # counts; a converter at its limit may stop a few short of it
_MAX_MG = const(1 << 24)  # keeps three cells' sum within BIAS
_MIN_SPIKE_MG = const(100)  # about two deviations of a good cell's noise
_MAX_RINGING_MG = const(100_000)  # a harder impact than this shows on every cell of its plate
_LEAP_FRAMES = const(5)
_MAX_SWAY_MG = const(1000)  # the most earlier sway that is allowed for
_MAX_STEP = const((1 << 23) - 256)  # 8 kg: keeps the sum of 128 frames within 31 bits
_STRIP_RAIL_FF = const(120_000)  # beyond the FDC1004's range and its offset together

# A plate's record within an episode.
SUMMARY = const(8)
PEAK = const(0)  # of the change in force
LOSS_LEVEL = const(1)  # set by the caller, like VIBRATION_THRESHOLD
LOW_FRAMES = const(2)  # frames on end below LOSS_LEVEL
VIBRATION_THRESHOLD = const(3)  # the vibration that noise never reaches
JOLT = const(4)
TROUGH = const(5)
HARDEST = const(6)  # the greatest JOLT
SMOOTH = const(7)  # the change in force, averaged over about eight frames
PUSH = const(4 * SUMMARY)  # after the plates' records: the peak of their SMOOTH together

# The vibration's record. The first four are the plates' recent means.
LEAST = const(4)  # of those: what comes through the table
_BLOCK_PEAK = const(5)  # of LEAST, in this block of 32 frames
_LAST_PEAK = const(6)  # and in the block before
ROOM = const(7)  # the peak of earlier blocks, which fades in about 3 s: what was there before any landing

JOLTED = const(1)
VIBRATING = const(2)
LOAD_LOST = const(4)
PUSHED = const(8)
_MIN_JOLT_MG = const(1000)  # the lightest cat, falling 10 cm, gives about three times this
_LOSS_FRAMES = const(6)  # a ringing plate swings back within three
# After a hard blow the upswings may be taken for spikes, and the plate seems to stay down. But it still
# leaps by more than this in a frame, which a plate that has lost a pole does once at most.
_SWING_MG = const(15000)


@micropython.viper
def read_cells(counts: ptr32, fresh: int, cells: ptr32) -> int:
    """Take a frame's readings in mg. An impossible one repeats the last. Returns the worst BAD_COUNT."""
    worst = 0
    at = 0
    while at < 12 * RECORD:
        channel = cells[at + SOURCE]
        raw = ((counts[channel] + 0x800000) & 0xFFFFFF) - 0x800000
        mg = cells[at + _NEWEST]
        cells[at + _OLDER] = cells[at + _OLD]
        cells[at + _OLD] = mg
        bad_count = cells[at + BAD_COUNT] + 1
        if not (fresh >> channel) & 1:
            cells[at + SYMPTOM] = SILENT
        elif raw > _RAIL or raw < 0 - _RAIL:
            cells[at + SYMPTOM] = SATURATED
        elif raw == 0 or raw == -1:  # a data line held low, or floating high
            cells[at + SYMPTOM] = STUCK
        elif raw + BIAS == cells[at + _RAW]:
            cells[at + SYMPTOM] = FROZEN
        else:
            cells[at + _RAW] = raw + BIAS
            if cells[at + REVERSED]:
                raw = 0 - raw
            gain = cells[at + GAIN]
            mg = (raw >> 12) * gain + (((raw & 0xFFF) * gain) >> 12)
            if mg < _MAX_MG and mg > 0 - _MAX_MG:
                cells[at + _NEWEST] = mg + BIAS
                bad_count = bad_count - 3 if bad_count > 3 else 0
        if bad_count <= MAX_BAD_COUNT:
            cells[at + BAD_COUNT] = bad_count
        if bad_count > worst:
            worst = bad_count
        at += RECORD
    return worst


@micropython.viper
def despike(cells: ptr32):  # noqa: ANN201  (viper has no None)
    """Pass on the reading of two frames ago, unless it is a spike: out and back while its plate is still.

    Spikes come singly or in pairs, on one cell. A real impact moves the plate's other cells too, or
    if it lands right over one, rings on for longer than two readings.
    """
    at = 0
    while at < 12 * RECORD:
        before = cells[at + _ACCEPTED]
        judged = cells[at + _OLDER]
        leap = judged - before
        back = judged - cells[at + _OLD]
        later = judged - cells[at + _NEWEST]
        onward = back - later
        if leap < 0:
            leap = 0 - leap
            back = 0 - back
            later = 0 - later
        cells[at + _ACTIVITY] = (
            leap + (back if back > 0 else 0 - back) + (onward if onward > 0 else 0 - onward)
        )
        if later > back:
            back = later
        cells[at + _OUTLYING] = BIAS + (leap if leap < back else back)
        at += RECORD
    first = 0
    while first < 12 * RECORD:
        activity = (
            cells[first + _ACTIVITY]
            + cells[first + RECORD + _ACTIVITY]
            + cells[first + 2 * RECORD + _ACTIVITY]
        )
        at = first
        first += 3 * RECORD
        while at < first:
            outlying = cells[at + _OUTLYING] - BIAS - _MIN_SPIKE_MG
            ringing = cells[at + _RINGING]
            if outlying >> 1 < activity - cells[at + _ACTIVITY] or (
                ringing > _LEAP_FRAMES and outlying < _MAX_RINGING_MG
            ):
                cells[at + _ACCEPTED] = cells[at + _OLDER]
            if outlying > _MIN_JOLT_MG >> 1 and ringing < 3 * _LEAP_FRAMES:
                cells[at + _RINGING] = ringing + _LEAP_FRAMES
            elif ringing:
                cells[at + _RINGING] = ringing - 1
            at += RECORD


@micropython.viper
def weigh(cells: ptr32, trace: ptr32, row: int):  # noqa: ANN201
    """Write each plate's force and moments. A product is split in two to stay within 31 bits."""
    out = row * WIDTH
    at = 0
    while at < 12 * RECORD:
        force = BIAS
        about_x = 0
        about_y = 0
        end = at + 3 * RECORD
        while at < end:
            mg = cells[at + _ACCEPTED] - BIAS
            x = cells[at + X] - BIAS
            y = cells[at + Y] - BIAS
            force += mg
            about_x += (mg >> 10) * x + (((mg & 0x3FF) * x) >> 10)
            about_y += (mg >> 10) * y + (((mg & 0x3FF) * y) >> 10)
            at += RECORD
        trace[out] = force
        trace[out + 1] = BIAS + (about_x >> 4)
        trace[out + 2] = BIAS + (about_y >> 4)
        out += 3


@micropython.viper
def read_strips(readings: ptr32, fresh: int, strips: ptr32, trace: ptr32, row: int) -> int:
    """Write the median of each strip's last three readings. Returns the worst BAD_COUNT."""
    worst = 0
    plate = 0
    while plate < 4:
        at = plate * RECORD
        source = strips[at + SOURCE]
        bad_count = strips[at + BAD_COUNT] + 1
        if (fresh >> source) & 1:
            ff = ((readings[source & 3] + 0x800000) & 0xFFFFFF) - 0x800000
            if ff > _STRIP_RAIL_FF or ff < 0 - _STRIP_RAIL_FF:
                strips[at + SYMPTOM] = SATURATED
            else:
                strips[at + _OLDER] = strips[at + _OLD]
                strips[at + _OLD] = strips[at + _NEWEST]
                strips[at + _NEWEST] = ff + BIAS
                strips[at + SYMPTOM] = SILENT
                bad_count = bad_count - 5 if bad_count > 5 else 0  # it is read every other frame
        if bad_count <= MAX_BAD_COUNT:
            strips[at + BAD_COUNT] = bad_count
        if bad_count > worst:
            worst = bad_count
        low = strips[at + _OLDER]
        high = strips[at + _OLD]
        if low > high:
            low = high
            high = strips[at + _OLDER]
        median = strips[at + _NEWEST]
        if median < low:
            median = low
        elif median > high:
            median = high
        trace[row * WIDTH + 12 + plate] = median
        plate += 1
    return worst


@micropython.viper
def strip_step(trace: ptr32, row: int) -> int:
    """The greatest change in any strip over four frames, in fF."""
    most = 0
    at = row * WIDTH + 12
    end = at + 4
    while at < end:
        step = trace[at] - trace[(at - 4 * WIDTH) & _WRAP]
        if step < 0:
            step = 0 - step
        if step > most:
            most = step
        at += 1
    return most


@micropython.viper
def average(trace: ptr32, row: int, frames: int, means: ptr32, only_forces: int):  # noqa: ANN201
    """Each column's mean over the frames that end with `row`."""
    column = 0
    while column < (12 if only_forces else WIDTH):
        at = (row * WIDTH + column) & _WRAP
        newest = trace[at]
        total = frames >> 1
        left = frames
        while left:
            step = trace[at] - newest
            if step > _MAX_STEP:
                step = _MAX_STEP
            elif step < 0 - _MAX_STEP:
                step = 0 - _MAX_STEP
            total += step
            at = (at - WIDTH) & _WRAP
            left -= 1
        means[column] = newest + total // frames
        column += 3 if only_forces else 1


@micropython.viper
def variance(trace: ptr32, row: int, frames: int, means: ptr32, squares: ptr32, only_forces: int):  # noqa: ANN201
    """Each load's mean square about its mean. Deviations are clipped to keep the sum within 31 bits."""
    column = 0
    while column < 12:
        at = (row * WIDTH + column) & _WRAP
        mean = means[column]
        total = 0
        left = frames
        while left:
            deviation = trace[at] - mean
            total += deviation * deviation if deviation < 2800 and deviation > -2800 else 2800 * 2800
            at = (at - WIDTH) & _WRAP
            left -= 1
        squares[column] = total // frames
        column += 3 if only_forces else 1


@micropython.viper
def noisy_plates(variances: ptr32, noise: ptr32, allowances: ptr32, ratio_128ths: int) -> int:
    """The mask of the plates whose force varies by more than its allowance and so many times its noise."""
    mask = 0
    plate = 0
    while plate < 4:
        excess = variances[3 * plate] - allowances[plate]
        if excess > 0 and (excess << 7) // (noise[3 * plate] * noise[3 * plate]) >= ratio_128ths:
            mask |= 1 << plate
        plate += 1
    return mask


@micropython.viper
def allow_for_motion(sway_level: ptr32, wander: ptr32, swing: int, allowances: ptr32):  # noqa: ANN201
    """The variance that each plate's force may have from earlier sway, a draught and a swinging piece."""
    plate = 0
    while plate < 4:
        sway = sway_level[3 * plate] >> 6
        if sway > _MAX_SWAY_MG:
            sway = _MAX_SWAY_MG
        allowances[plate] = sway * sway + swing * swing + wander[plate] * wander[plate]
        plate += 1


@micropython.viper
def slow_variance(trace: ptr32, row: int, frames: int, column: int, mean: int) -> int:
    """As `variance`, for one column below about 4 Hz, where a hand wanders. It reads 19 frames or more.

    The filter is a triangle of 15 frames, which passes under a twentieth of anything over 8 Hz.
    """
    total = 0
    count = 0
    while count < 2 or 4 * count + 15 <= frames:
        at = (row - 4 * count) * WIDTH + column
        smooth = 0
        tap = 1
        while tap < 16:
            step = trace[at & _WRAP] - mean
            if step > _MAX_STEP or step < 0 - _MAX_STEP:
                step = _MAX_STEP
            smooth += step * (tap if tap < 8 else 16 - tap)
            at -= WIDTH
            tap += 1
        smooth >>= 6
        total += smooth * smooth if smooth < 2800 and smooth > -2800 else 2800 * 2800
        count += 1
    return total // count


@micropython.viper
def tapered_average(trace: ptr32, row: int, frames: int, means: ptr32):  # noqa: ANN201
    """Refine the loads' `means` with less weight on the first and last frames, so that vibration cancels."""
    column = 0
    while column < 12:
        total = 0
        weights = 0
        back = 0
        while back < frames:
            weight = back + 1 if 2 * back < frames else frames - back
            if weight > 8:
                weight = 8
            step = trace[((row - back) * WIDTH + column) & _WRAP] - means[column]
            if step < 1 << 19 and step > 0 - (1 << 19):
                total += weight * step
            weights += weight
            back += 1
        means[column] += total // weights
        column += 1


@micropython.viper
def roughness(trace: ptr32, row: int, frames: int, column: int, lag: int) -> int:
    """A column's mean change over `lag` frames, times 16. Over three, that is near its noise's sigma."""
    at = (row * WIDTH + column) & _WRAP
    total = 0
    left = frames
    while left:
        step = trace[at] - trace[(at - lag * WIDTH) & _WRAP]
        if step < 0:
            step = 0 - step
        total += step if step < 1 << 16 else 1 << 16
        at = (at - WIDTH) & _WRAP
        left -= 1
    return (total << 4) // frames


@micropython.viper
def distance_from_baseline(
    trace: ptr32, row: int, level: ptr32, margin: ptr32, sway_level: ptr32, learn: int
) -> int:
    """The greatest distance of any load from its baseline: 16 is what noise and sway allow.

    A load is the mean of eight frames, which is half the briefest touch. `sway_level` is 64 times the
    recent mean distance, and takes this frame in if `learn`.
    """
    most = 0
    column = 0
    while column < 12:
        at = row * WIDTH + column
        rest = level[column]
        total = trace[at] + trace[(at - WIDTH) & _WRAP] - 2 * rest
        total += trace[(at - 2 * WIDTH) & _WRAP] + trace[(at - 3 * WIDTH) & _WRAP] - 2 * rest
        total += trace[(at - 4 * WIDTH) & _WRAP] + trace[(at - 5 * WIDTH) & _WRAP] - 2 * rest
        total += trace[(at - 6 * WIDTH) & _WRAP] + trace[(at - 7 * WIDTH) & _WRAP] - 2 * rest
        distance = (total + 4) >> 3
        if distance < 0:
            distance = 0 - distance
        if distance > 1 << 23:
            distance = 1 << 23
        allowed = margin[column] + (sway_level[column] >> 5)
        if distance > allowed >> 1:  # a division calls the interpreter, and under 8 is only noise
            sixteenths = (distance << 4) // allowed
            if sixteenths > most:
                most = sixteenths
        if learn:
            sway_level[column] += distance - (sway_level[column] >> 6)
        column += 1
    return most


@micropython.viper
def has_crept(
    means: ptr32, level: ptr32, noise: ptr32, sway_level: ptr32, wander: ptr32, sixteenths: int
) -> int:
    """Whether a plate's mean force is further from its level than so many sigmas, its sway and its wander."""
    plate = 0
    while plate < 4:
        at = 3 * plate
        allowed = (sixteenths * noise[at] >> 4) + 3 * wander[plate] + (sway_level[at] >> 7)
        if means[at] - level[at] > allowed or level[at] - means[at] > allowed:
            return 1
        plate += 1
    return 0


@micropython.viper
def follow_drift(trace: ptr32, row: int, level: ptr32, carry: ptr32, bits: int):  # noqa: ANN201
    """Move the level 1/2**bits of the way to a row. `carry` keeps what rounding would lose."""
    at = (row * WIDTH) & _WRAP
    column = 0
    while column < WIDTH:
        remainder = carry[column] + trace[at + column] - level[column]
        level[column] += remainder >> bits
        carry[column] = remainder & ((1 << bits) - 1)
        column += 1


@micropython.viper
def shift(trace: ptr32, column: int, by: int):  # noqa: ANN201
    while column < ROWS * WIDTH:
        trace[column] += by
        column += WIDTH


@micropython.viper
def subtract(trace: ptr32, row: int, level: ptr32, loads: ptr32, strips: ptr32):  # noqa: ANN201
    at = (row * WIDTH) & _WRAP
    column = 0
    while column < 12:
        loads[column] = trace[at + column] - level[column]
        column += 1
    while column < WIDTH:
        strips[column - 12] = trace[at + column] - level[column]
        column += 1


@micropython.viper
def store_columns(loads: ptr32, series: ptr32, at: int, length: int):  # noqa: ANN201
    """Write each of twelve loads at this place in a series of its own. The series lie end to end."""
    column = 0
    while column < 12:
        series[at] = loads[column]
        at += length
        column += 1


@micropython.viper
def track_vibration(trace: ptr32, row: int, vibration: ptr32):  # noqa: ANN201
    """A table's vibration is near 20 Hz, where this difference peaks, and reaches every plate."""
    least = 1 << 24
    plate = 0
    while plate < 4:
        at = row * WIDTH + 3 * plate
        bend = trace[at] - 2 * trace[(at - 2 * WIDTH) & _WRAP] + trace[(at - 4 * WIDTH) & _WRAP]
        vibration[plate] += ((bend if bend > 0 else 0 - bend) - vibration[plate]) >> 3
        if bend and vibration[plate] < least:  # a failed plate is held level
            least = vibration[plate]
        plate += 1
    if least == 1 << 24:
        least = 0
    vibration[LEAST] = least
    if least > vibration[_BLOCK_PEAK]:
        vibration[_BLOCK_PEAK] = least
    if not row & 31:
        faded = vibration[ROOM] - (vibration[ROOM] >> 3)
        vibration[ROOM] = faded if faded > vibration[_LAST_PEAK] else vibration[_LAST_PEAK]
        vibration[_LAST_PEAK] = vibration[_BLOCK_PEAK]
        vibration[_BLOCK_PEAK] = 0


@micropython.viper
def summarise(trace: ptr32, row: int, level: ptr32, summary: ptr32, vibration: ptr32) -> int:
    """Add a frame to the summary. Returns which of JOLTED, VIBRATING, LOAD_LOST and PUSHED it shows."""
    flags = VIBRATING
    push = 0
    plate = 0
    while plate < 4:
        at = row * WIDTH + 3 * plate
        record = plate * SUMMARY
        now = trace[at & _WRAP]
        last = trace[(at - WIDTH) & _WRAP]
        earlier = trace[(at - 2 * WIDTH) & _WRAP]
        change = now - level[3 * plate] + BIAS
        if change > summary[record + PEAK]:
            summary[record + PEAK] = change
        summary[record + SMOOTH] += (change - summary[record + SMOOTH]) >> 3
        push += summary[record + SMOOTH] - BIAS
        if change < summary[record + TROUGH]:
            summary[record + TROUGH] = change
        if change >= summary[record + LOSS_LEVEL] or now - last > _SWING_MG:
            summary[record + LOW_FRAMES] = 0
        elif last - now < _SWING_MG:
            summary[record + LOW_FRAMES] = (summary[record + LOW_FRAMES] + 1) & 0xFFFFF
        if summary[record + LOW_FRAMES] >= _LOSS_FRAMES:
            flags |= LOAD_LOST

        # Up and straight down again, or the reverse: a plate rings like that, and no hand can.
        rise = last - earlier
        fall = last - now
        if rise < 0:
            rise = 0 - rise
            fall = 0 - fall
        jolt = rise if rise < fall else fall
        threshold = summary[record + VIBRATION_THRESHOLD]
        if jolt > _MIN_JOLT_MG + (threshold if threshold > 2 * vibration[LEAST] else 2 * vibration[LEAST]):
            flags |= JOLTED
        summary[record + JOLT] = jolt if jolt > 0 else 0
        if jolt > summary[record + HARDEST]:
            summary[record + HARDEST] = jolt

        if threshold and (vibration[plate] < threshold or 2 * vibration[plate] < 3 * vibration[ROOM]):
            flags &= JOLTED | LOAD_LOST
        plate += 1
    if push > summary[PUSH]:
        summary[PUSH] = push
        flags |= PUSHED
    return flags
