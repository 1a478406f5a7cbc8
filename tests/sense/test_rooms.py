"""A scripted table in a disturbed room: the board is right, or it says that it cannot tell."""

import pytest

from nekoboard.games.nekojima.game import Game
from nekoboard_host.sim.table.rooms import ROOMS
from nekoboard_host.sim.table.shapes import plateau, times
from tests.sense.replay import Replay, standard_players

NORTH, SOUTH = ((70, 60), (-70, 50)), ((70, -60), (-70, -50))


def played_in(room, level, *spots):
    """The room has twelve seconds to itself first."""
    players = standard_players()
    players.table.pause(12_000)
    for pair in spots:
        players.place("white", spots=pair)
    players.table.put_in(ROOMS[room].times(level))
    return players


@pytest.mark.parametrize("room", ROOMS)
def test_an_ordinary_room_draws_no_wrong_call(tmp_path, room):
    heard = Replay(played_in(room, 1, NORTH, SOUTH), tmp_path)
    assert (heard.calls, heard.faults) == (["placed", "placed"], [])


def test_in_a_strong_draught_the_board_gives_up_cats_and_still_counts_the_denchuu(tmp_path):
    heard = Replay(played_in("fan", 3, NORTH, SOUTH), tmp_path)
    assert "cat" in heard.of("unsteady")[-1]["given_up"]
    assert heard.calls == ["placed", "placed"]


def test_cats_may_hang_unseen_even_once_the_room_is_calm():
    rules = Game()
    for number, given_up in enumerate((["moved"], ["cat"], [])):
        rules.apply(number, {"type": "unsteady", "given_up": given_up})
        assert rules.cats_unseen == (number > 0)


def test_hands_that_work_on_three_plates_are_no_draught(tmp_path):
    """As when the players clear up. A draught would reach the fourth plate too."""
    players = standard_players()
    table = players.table
    t0_ms = table.begin()
    for number, spot in enumerate([*NORTH, SOUTH[0]] * 6):
        at_ms = t0_ms + 500 * number
        t = times(at_ms, at_ms + 700)
        table.press(t, spot, 8 * plateau(t, at_ms, at_ms + 700, 300))
    table.record("harmless", t0_ms, at_ms + 700, what="clearing")
    assert Replay(players, tmp_path).of("unsteady") == []
