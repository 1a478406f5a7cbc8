"""Whole games on the real firmware, set up and played by reading only the screen's pixels."""

import re

import pytest

from nekoboard.layout import BACK
from nekoboard.panel import glyphs
from nekoboard_host.sim.board import Fault
from nekoboard_host.sim.simulation import Simulation
from nekoboard_host.sim.table import Table
from nekoboard_host.sim.table.tokyo_highway import Players, deck_rig
from tests.panel.pod_players import BOOT_MS, PodPlayers
from tests.panel.screen_players import ScreenPlayers, ScreenUser, districts_in

SLOWEST_ROAD_MS = 2500  # after the hands have left: its weighing, and the longest wait for it to last
THREE = ["Player 1", "Player 2", "Player 3"]


def test_a_dealt_game_is_set_up_and_won(tmp_path):
    with ScreenPlayers(tmp_path) as players:
        players.set_up("The board deals", seats=3)
        end = players.play()
        assert (end.headline, end.corner) == ("It stands!", "Level 7")
        assert players.placers == THREE * 7
        assert sum(denchuu["cat"] > 0 for denchuu in players.players.state()["denchuu"]) == 7


@pytest.mark.parametrize(("mode", "screen"), [("Just watch", "ssd1306"), ("We roll the dice", "sh1106")])
def test_a_game_is_set_up_played_and_lost_and_the_next_is_ready(tmp_path, mode, screen):
    with ScreenPlayers(tmp_path, board_options={"screen": screen}) as players:
        players.set_up(mode, seats=3)
        players.play(most_denchuu=8)
        assert players.placers == (THREE * 3)[:8]
        players.act("topple")
        while players.read().urgent:
            players.choose("Yes")
        assert players.read().headline == "Player 2 loses"
        players.choose("Someone else")
        end = players.read()
        assert (end.headline, end.detail) == ("Player 3 loses", "Clear the board to play again.")
        players.act("clear")
        players.wait(3000)
        fresh = players.read()
        assert (fresh.title, fresh.corner, fresh.keys["OK"]) == ("Player 1", "Level 0", "Choose a game")


def test_the_rarer_actions_are_found_without_knowing_a_hold(tmp_path):
    with ScreenPlayers(tmp_path, variants=["expert"], style="competitive", seats=3) as players:
        players.play(most_denchuu=2)
        players.choose("More")
        players.choose("Report a foul")
        assert players.read().detail.startswith("Player 2 would be out.")
        players.choose("Yes")
        players.act("lift")
        players.play(most_denchuu=4)
        assert players.placers[2:] == ["Player 3", "Player 1"]
        players.choose("More")
        players.choose("Report a fall")
        players.confirm()
        assert players.read().title == "Game over"


def test_a_stray_back_and_a_new_game_over_standing_towers_are_each_put_right(tmp_path):
    with ScreenPlayers(tmp_path, seats=3) as players:
        players.play(most_denchuu=4)
        before = players.read()
        players.tap("back")
        players.wait(4000)
        asking = players.read()
        assert asking.headline == "Undo by mistake?"
        assert set(districts_in(asking.detail)) == {district for district, _ in players._newest()}
        players.choose("Redo")
        assert players.read() == before

        for words in "More", "Menu", "New game":
            players.choose(words)
        players.confirm()
        players.choose("Start now")
        players.wait(4000)
        assert players.read().headline == "Clear the board"
        players.act("clear")
        players.wait(4000)
        assert (players.read().headline, players.read().corner) == ("Stand a Denchuu", "Level 0")


def test_play_goes_on_by_the_lights_while_the_screen_is_out_and_it_returns_up_to_date(tmp_path):
    with ScreenPlayers(tmp_path, seats=3) as players:
        players.board.inject(Fault.SCREEN_MISSING)
        assert players.place("pink").cubes() == "p"
        players.hold("ok", "back", held_ms=150)
        assert not players.look().shows(glyphs.MENU)
        players.board.mend(Fault.SCREEN_MISSING)
        players.wait(3000)
        assert players.read().title == "Player 2"


def test_the_screen_does_not_delay_the_lights(tmp_path):
    def delay_ms(screen):
        (tmp_path / str(screen)).mkdir()
        with PodPlayers(tmp_path / str(screen), board_options={"screen": screen}) as players:
            players.tap("ok")
            players.wait(1000)
            players.board.buttons = 1 << BACK
            players.wait(300)
            players.board.buttons, pressed, began_ms = 0, players.board.lights, players.board.now_ms
            while players.board.lights == pressed:
                players.wait(5)
            return players.board.now_ms - began_ms

    assert delay_ms("ssd1306") <= delay_ms(None) + 13


def test_the_released_wiring_plays_with_no_screen(tmp_path):
    with PodPlayers(tmp_path, board_options={"screen": None, "circuit_boards": False}) as players:
        players.place("pink")
        assert players.place("blue").cubes() == "Pb"


class Builders(ScreenUser, PodPlayers):
    def __init__(self, folder):
        self.players, self.presses = Players(Table(deck_rig(), seed=3), variants=["few_cars"]), 0
        new_game = {"type": "new_game", "starter": 0, "variants": ["few_cars"]}
        table, pieces = self.players.table, self.players.pieces
        self.simulation = Simulation(table, pieces, folder / "flash", "tokyo-highway", new_game)
        self.board, self.wait = self.simulation.board, self.simulation.advance
        self.wait(BOOT_MS)


def test_tokyo_highway_is_played_to_a_winner(tmp_path):
    with Builders(tmp_path) as builders:
        turn = None
        while (screen := builders.read()).title != "Game over":
            if screen.headline == "Is this right?":
                assert re.findall(r"\d", screen.detail) == [str(turn["height"])] * bool(turn["height"])
                builders.choose("Yes")
            elif screen.urgent or screen.headline.startswith("Set "):
                assert screen.headline.startswith(("A junction?", "A branch?", "Set ")), screen
                builders.tap("ok")
            else:
                assert screen.headline in ("Build an entrance", "Build a road")
                turn = builders.players.turn()
                assert screen.title == f"Player {turn['seat'] + 1}"
                builders.wait(turn["t1_ms"] - builders.players.table.now_ms + SLOWEST_ROAD_MS)
        assert screen.headline == f"Player {turn['seat'] + 1} wins"
        assert "5" in screen.corner
