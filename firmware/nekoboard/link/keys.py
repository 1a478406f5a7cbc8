"""The keys that hosts hold, and the pairing window in which another host may get one."""

from micropython import const

from nekoboard.link.channel import Denied
from nekoboard.store.settings import Settings
from nekoboard.ticks import elapsed_ms
from nekoboard.wire import x25519
from nekoboard.wire.protocol import PAIRING_WINDOW_MS
from nekoboard.wire.signing import Key, agreed_secret

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

_SETTING = "host_keys"
_MOST_KEYS = const(8)
_SECRET_SIZE = const(32)


class Keys:
    def __init__(self, settings: Settings, random_bytes: "Callable[[int], bytes]") -> None:
        self._settings = settings
        self._random_bytes = random_bytes
        self._keys = _readable(settings.get(_SETTING, []))
        self.pairing_open = False
        self._opened_ms = 0

    def open_pairing(self, now_ms: int) -> None:
        self.pairing_open, self._opened_ms = True, now_ms

    def step(self, now_ms: int) -> None:
        if elapsed_ms(now_ms, self._opened_ms) > PAIRING_WINDOW_MS:
            self.pairing_open = False

    def find(self, key_id: bytes) -> Key | None:
        for key in self._keys:
            if key.id == key_id:
                return key
        return None

    def grant(self, host_public: bytes, trusted: bool) -> "Generator[None, None, bytes]":
        """Agree on a new key, and return the board's half of the agreement. Closes the window."""
        if not (trusted or self.pairing_open):
            raise Denied("declined", "pairing is not open")
        if len(host_public) != x25519.SIZE:
            raise Denied("malformed", "a public key has 32 bytes")
        self.pairing_open = False
        secret = self._random_bytes(x25519.SIZE)
        shared = yield from x25519.multiply(secret, host_public)
        if not any(shared):
            raise Denied("malformed", "that public key keeps no secret")
        public = yield from x25519.multiply(secret, x25519.BASE_POINT)
        yield
        key = Key(agreed_secret(shared, host_public, public))
        yield
        self._keep(self._keys[1 - _MOST_KEYS :] + [key])
        return public

    def forget(self) -> None:
        self.pairing_open = False
        self._keep([])

    def _keep(self, keys: list[Key]) -> None:
        self._keys = keys
        self._settings.set(_SETTING, [key.secret.hex() for key in keys])


def _readable(stored: list[str]) -> list[Key]:
    try:
        return [Key(bytes.fromhex(text)) for text in stored if len(text) == 2 * _SECRET_SIZE]
    except (TypeError, ValueError):
        return []
