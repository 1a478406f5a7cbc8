"""Moments that occur about once in a hundred modelled games, each of which was once called wrongly.

Each folder in rare_captures/ is a few seconds of such a game, stored as a recording with its truth, so no
change to the table model can alter it. `nekoboard replay FOLDER` plays one.
"""

from pathlib import Path

import pytest

from nekoboard_host.captures.documents import read_json
from nekoboard_host.captures.folder import TRUTH, open_capture
from nekoboard_host.replay.session import replay
from nekoboard_host.tuning.scoring import Scorecard

CAPTURES = Path(__file__).parent / "rare_captures"
# The fault that each must not draw.
FAULTS = {
    "drop_with_spiky_rebound": "collapse",
    "drop_ringing_below_rest": "collapse",
    "noise_during_a_lift": "collapse",
    "fall_during_a_call": "collapse",
    "fall_on_table_then_board": "collapse",
    "hand_on_pole_1": "cable_touch invented",
    "hand_on_pole_2": "cable_touch invented",
    "hand_on_pole_3": "cable_touch invented",
    "hand_on_pole_4": "cable_touch invented",
    "lifted_pole_like_a_touch": "cable_touch invented",
    "touch_on_all_four_strips": "cable_touch",
    "cat_falls_from_low_cord": "cat_fell",
    "cord_swings_after_a_cat_fell": "cat_fell",
    # From the physics engine of `benchmarks/engine`.
    "light_pole_falls_on_the_next_plate": "collapse",
    "light_pole_lands_softly": "collapse",
    "pole_topples_under_a_cat": "collapse",
    "heavy_poles_set_down_firmly": "dropped",
    "hand_eases_as_the_other_pole_lands": "collapse",
    "light_cat_falls_softly": "cat_fell",
    "firm_placement_on_one_plate": "dropped",
    "hand_eases_before_a_rattle": "collapse",
    "pole_topples_far_from_the_cats": "collapse",
    "cat_lands_hard": "dropped",
    "pole_jolts_the_next_plate": "collapse",
    # In rooms with hum, and with wood that has dried by 15 %.
    "hum_swells_after_a_try": "collapse",
    "dry_denchuu_on_one_plate": "placed missed",
    # In a room with bass at the plates' resonance.
    "placing_while_plates_ring": "collapse",
    "bass_note_as_a_drop_is_picked_up": "collapse",
    "lift_after_a_doubted_fall": "removed",
    # In a strong draught.
    "first_placement_in_a_draught": "placed",
}


def replayed(name):
    capture = open_capture(CAPTURES / name, "nekojima")
    events = list(replay(capture, "nekojima", {}))
    card = Scorecard(read_json(CAPTURES / name / TRUTH)["events"], capture.rig["cords"])
    for event in events:
        card.hear(event)
    card.close()
    return events, card


@pytest.mark.parametrize("name", FAULTS)
def test_a_rare_moment_draws_no_wrong_call(name):
    _, card = replayed(name)
    assert any(mark.found for mark in card.marks), "nothing was called at all"
    assert [str(mark) for mark in card.faults if FAULTS[name] in str(mark)] == []


@pytest.mark.parametrize(
    "name",
    [
        "music_begins",
        "music_begins_as_a_steady_hand_leaves",
        "lift_after_a_doubted_fall",
        "unseen_cat_falls_in_hum",
        "appliance_starts_during_a_lift",
    ],
)
def test_a_room_that_imitates_a_fall_ends_no_game(name):
    events, _ = replayed(name)
    assert {event["type"] for event in events} & {"placed", "game_over"} == {"placed"}


def test_a_call_made_under_a_steady_hand_is_right_once_the_hand_lets_go():
    events, _ = replayed("call_under_a_steady_hand")
    poles = [event["poles"] for event in events if event["type"] in ("placed", "corrected")][-1]
    assert {(pole["district"], pole["level"]) for pole in poles} == {("food", 3), ("residence", 2)}
