"""Makes room, so that garbage is collected only when the app chooses."""

import io

_ROOM_BYTES = 2_000_000  # about three times the most garbage that a turn makes


def make_room() -> None:
    """Call it before the firmware is imported, as what is loaded next keeps the room from being given back.

    The ESP32 port starts with 64 kB, and adds to it only when a collection has freed too little. Left
    so, the heap would stay nearly full, and be collected several times while a placement is thought over.
    """
    try:
        filler = io.BytesIO(_ROOM_BYTES)
    except MemoryError:
        return
    # Frees it at once, with no collection.
    filler.close()  # pyright: ignore[reportAttributeAccessIssue] (the stubs lack it)
