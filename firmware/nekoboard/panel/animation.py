"""Turns a scene into frames of LED bytes once, so that blinking allocates nothing."""

from nekoboard.panel import colors
from nekoboard.panel.scene import Scene
from nekoboard.ticks import elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BEAT_MS = 400
_BLINKS_BETWEEN_STATUS = 3


class Animation:
    def __init__(self, dark: Scene) -> None:
        self.rgb = colors.paint(dark.beats[0], 0)
        self._frames = [self.rgb]
        self._place = 0
        self._since_ms = 0

    def prepare(self, scene: Scene, status_frames: list[bytes], dimming: int) -> "Iterator[None]":
        """Paint one frame a slice, dimmed to the current budget. A status frame lasts two beats."""
        pictures = [
            bytes(scene.beats[scene.first_beat]),
            bytes(scene.beats[1 - scene.first_beat]),
        ] + status_frames
        painted: dict[bytes, bytes] = {}
        while waiting := [cells for cells in pictures if cells not in painted]:
            rgb = painted[waiting[0]] = colors.paint(waiting[0], dimming)
            if colors.current_ma(rgb) > colors.BUDGET_MA:
                # Repaint every frame at the new level, or steady LEDs would flicker.
                painted, dimming = {}, dimming + 1
            yield
        self._frames = [painted[pictures[0]], painted[pictures[1]]] * (
            _BLINKS_BETWEEN_STATUS if status_frames else 1
        )
        for cells in status_frames:
            self._frames += [painted[cells]] * 2
        self._place = -1

    def is_due(self, now_ms: int) -> bool:
        return self._place < 0 or elapsed_ms(now_ms, self._since_ms) >= BEAT_MS

    def step(self, now_ms: int) -> bool:
        """Whether `rgb` has changed."""
        if not self.is_due(now_ms):
            return False
        self._since_ms = now_ms
        self._place = (self._place + 1) % len(self._frames)
        before, self.rgb = self.rgb, self._frames[self._place]
        return self.rgb != before
