"""Turns and breaches from modelled games, each of which was once called wrongly.

Each folder in rare_captures/ is stored as a recording with its truth, so no change to the table model can
alter it. `nekoboard replay FOLDER` plays one.
"""

from pathlib import Path

import pytest

from nekoboard_host.captures.documents import read_json
from nekoboard_host.captures.folder import TRUTH, open_capture
from nekoboard_host.replay.session import replay
from nekoboard_host.tuning.turns import GAME, Turn

CAPTURES = sorted((Path(__file__).parent / "rare_captures").iterdir())


@pytest.mark.parametrize("folder", CAPTURES, ids=lambda folder: folder.name)
def test_a_rare_turn_is_called_rightly(folder):
    (truth,) = read_json(folder / TRUTH)["events"]
    events = replay(open_capture(folder, GAME), GAME, {})
    turn = Turn(truth, [event for event in events if event["t_ms"] >= truth["t0_ms"]])
    assert turn.right, turn.events
