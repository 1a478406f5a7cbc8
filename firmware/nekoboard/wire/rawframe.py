"""The bytes of one sensor frame, for hosts that record or show raw readings."""

import struct

from nekoboard.layout import CELLS, STRIPS
from nekoboard.wire.fields import Malformed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.frame import Frame

_HEAD = "<HHIH"
_HEAD_SIZE = 10
SIZE = _HEAD_SIZE + 3 * (CELLS + STRIPS)


def pack_into(out: bytearray, at: int, frame: "Frame", serial: int, seq: int) -> None:
    """Needs one spare byte after the frame: each reading is written as four, and overlapped."""
    fresh = frame.fresh_loads | frame.fresh_strips << CELLS
    struct.pack_into(_HEAD, out, at, serial & 0xFFFF, seq & 0xFFFF, frame.t_ms, fresh)
    at += _HEAD_SIZE
    for readings in (frame.loads, frame.strips):
        for reading in readings:
            struct.pack_into("<i", out, at, reading)
            at += 3


def unpack(data: bytes) -> tuple[int, int, int, int, list[int]]:
    """Serial number, seq, t_ms, the mask of fresh readings, and the cells' and strips' readings."""
    if len(data) != SIZE:
        raise Malformed("not a frame")
    serial, seq, t_ms, fresh = struct.unpack_from(_HEAD, data)
    readings = [struct.unpack_from("<i", data, at - 1)[0] >> 8 for at in range(_HEAD_SIZE, SIZE, 3)]
    return serial, seq, t_ms, fresh, readings
