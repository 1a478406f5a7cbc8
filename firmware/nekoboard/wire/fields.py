"""The kinds of value that events and commands are made of, and their bytes.

Every number fits MicroPython's small integers, and every read is bounded by the bytes given.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_WHOLE = 0x3FFFFFFF
_NUMBERS = (int, float)
_BUFFERS = (bytes, bytearray)
_SEQUENCES = (list, tuple)


class Malformed(ValueError):
    """A value or a run of bytes does not fit its declaration."""


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def left(self) -> int:
        return len(self._data) - self._at

    def take(self, count: int) -> bytes:
        if count > self.left():
            raise Malformed("cut short")
        self._at += count
        return bytes(self._data[self._at - count : self._at])

    def whole(self) -> int:
        at = self._at
        if at < len(self._data) and (byte := self._data[at]) < 0x80:
            self._at = at + 1
            return byte
        return self._long_whole()

    def _long_whole(self) -> int:
        data, at, value = self._data, self._at, 0
        for shift in (0, 7, 14, 21, 28):
            if at == len(data):
                raise Malformed("cut short")
            byte = data[at]
            at += 1
            if shift == 28 and byte > 3:
                break
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                self._at = at
                return value
        raise Malformed("number too large")


def write_whole(out: bytearray, value: int) -> None:
    """Seven bits a byte, lowest first; the top bit says that more follow."""
    if type(value) is not int or not 0 <= value <= MAX_WHOLE:
        raise Malformed(f"{value!r} is not a whole number from 0 to {MAX_WHOLE}")
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)


class Kind:
    def write(self, out: bytearray, value: "Any") -> None:
        raise NotImplementedError

    def read(self, reader: Reader) -> "Any":
        raise NotImplementedError


class Whole(Kind):
    def write(self, out: bytearray, value: int) -> None:
        write_whole(out, value)

    def read(self, reader: Reader) -> int:
        return reader.whole()


class Signed(Kind):
    """Zigzag: 0, -1, 1, -2 are sent as 0, 1, 2, 3. With `per_unit` 10, tenths are kept."""

    def __init__(self, per_unit: int = 1) -> None:
        self.per_unit = per_unit

    def write(self, out: bytearray, value: float) -> None:
        if type(value) not in _NUMBERS or not abs(value) * self.per_unit < MAX_WHOLE // 2:
            raise Malformed(f"{value!r} is not a number in range")
        steps = round(value * self.per_unit)
        write_whole(out, 2 * steps if steps >= 0 else -2 * steps - 1)

    def read(self, reader: Reader) -> float:
        code = reader.whole()
        steps = ~(code >> 1) if code & 1 else code >> 1
        return steps if self.per_unit == 1 else steps / self.per_unit


class OneOf(Kind):
    """Sent as its place in the list, so new choices go at the end."""

    def __init__(self, choices: tuple) -> None:
        self.choices = choices

    def write(self, out: bytearray, value: "Any") -> None:
        if value not in self.choices:
            raise Malformed(f"{value!r} is not one of {self.choices}")
        write_whole(out, self.choices.index(value))

    def read(self, reader: Reader) -> "Any":
        place = reader.whole()
        if place >= len(self.choices):
            raise Malformed(f"unknown choice {place}")
        return self.choices[place]


class Bytes(Kind):
    def write(self, out: bytearray, value: bytes) -> None:
        if not isinstance(value, _BUFFERS):
            raise Malformed(f"{value!r} is not bytes")
        write_whole(out, len(value))
        out.extend(value)

    def read(self, reader: Reader) -> bytes:
        return reader.take(reader.whole())


class Text(Kind):
    def write(self, out: bytearray, value: str) -> None:
        if not isinstance(value, str):
            raise Malformed(f"{value!r} is not text")
        data = value.encode()
        BYTES.write(out, data if len(data) == len(value) else _well_formed(value).encode())

    def read(self, reader: Reader) -> str:
        try:
            return BYTES.read(reader).decode()
        except UnicodeError:
            raise Malformed("text is not UTF-8")


def _well_formed(text: str) -> str:
    """MicroPython's `json` reads an escaped emoji as two surrogates, which no host would take as UTF-8."""
    characters, high = [], 0
    for character in text:
        code = ord(character)
        if high and 0xDC00 <= code < 0xE000:
            characters[-1] = chr(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00)
        elif 0xD800 <= code < 0xE000 or code > 0x10FFFF or chr(code) != character:  # the last is overlong
            characters.append("\ufffd")
        else:
            characters.append(character)
        high = code if 0xD800 <= code < 0xDC00 else 0
    return "".join(characters)


class ListOf(Kind):
    def __init__(self, item: Kind) -> None:
        self.item = item

    def write(self, out: bytearray, value: list) -> None:
        if not isinstance(value, _SEQUENCES):
            raise Malformed(f"{value!r} is not a list")
        write_whole(out, len(value))
        for item in value:
            self.item.write(out, item)

    def read(self, reader: Reader) -> list:
        count = reader.whole()
        if count > reader.left():  # every item takes a byte at least
            raise Malformed("cut short")
        return [self.item.read(reader) for _ in range(count)]


class Record(Kind):
    """A dict: a mask of the fields that are present, then each in order. New fields go at the end.

    A field that is None is left out, as if it were absent.
    """

    def __init__(self, *fields: "tuple[str, Kind]") -> None:
        self.fields = fields

    def write(self, out: bytearray, value: dict) -> None:
        if not isinstance(value, dict):
            raise Malformed(f"{value!r} is not a record")
        at, present, bit, undeclared = len(out), 0, 1, len(value)
        out.append(0)
        for name, kind in self.fields:
            if name in value:
                undeclared -= 1
                if (item := value[name]) is not None:
                    present |= bit
                    kind.write(out, item)
            bit <<= 1
        if undeclared:
            raise Malformed(f"unknown field among {sorted(value)}")
        if present < 0x80:
            out[at] = present
        else:
            mask = bytearray()
            write_whole(mask, present)
            out[at : at + 1] = mask

    def read(self, reader: Reader) -> dict:
        present = reader.whole()
        if present >> len(self.fields):
            raise Malformed("unknown field")
        value = {}
        for name, kind in self.fields:
            if present & 1:
                value[name] = kind.read(reader)
            present >>= 1
        return value


WHOLE = Whole()
SIGNED = Signed()
TENTHS = Signed(10)
FLAG = OneOf((False, True))
BYTES = Bytes()
TEXT = Text()
