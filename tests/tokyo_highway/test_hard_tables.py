"""Breaches, missed moves, dead cells and draughts, through the firmware's referee under MicroPython."""

import cmath

import numpy as np
import pytest

from nekoboard.games.tokyo_highway import pieces
from nekoboard_host.sim.table import Table, disturbances
from nekoboard_host.sim.table.rooms import ROOMS, Room
from nekoboard_host.sim.table.shapes import times
from nekoboard_host.sim.table.tokyo_highway import deck_rig
from nekoboard_host.sim.table.tokyo_highway.careless import RULES, CarelessPlayers
from tests.tokyo_highway.deck import EAST, WEST, Deck, calls, roads
from tests.tokyo_highway.marking import marked


@pytest.mark.parametrize(("shift_mm", "called"), [(1, False), (12, True)])
def test_an_accepted_column_that_is_moved_is_called_once_and_may_be_put_back(shift_mm, called):
    with Deck() as deck:
        deck.build(0, 2, EAST)
        column, grams = deck.players.city.roads[1].column, 2.9
        events = deck.slide(column, column + shift_mm, grams)
        assert [event["rule"] for event in calls(events, "violation")] == ["moved"] * called
        assert not deck.slide(column + shift_mm, column, grams)
        assert roads(deck.build(1, 2, WEST)) == [(1, 2, True)]


def test_a_road_from_a_column_astride_a_seam_is_called():
    with Deck(first=2 + 70j) as deck:
        assert roads(deck.build(0, 2, EAST)) == [(0, 2, True)]


def test_a_road_that_was_taken_for_a_pillar_is_asked_about_once_the_next_column_is_begun():
    with Deck() as deck:
        road, pillar_g = deck.road(0, 2, EAST), deck.players.pieces["pillar_g"]
        deck.act(lambda t_ms: deck.hands.stack(t_ms, road.column, 2 * pillar_g, 2))
        # A heavy road, whose weight lies far nearer to the new column than a road's should.
        events = deck.act(lambda t_ms: deck.hands.stack(t_ms, road.column - 15, pillar_g, 2))
        assert [event["height"] for event in calls(events, "stacked", "road_built")] == [3]
        assert roads(deck.build(1, 2, WEST)) == [(0, 2, False), (1, 2, True)]
        assert not deck.of("violation")


def test_an_unanswered_question_about_a_fall_does_not_stop_the_calls():
    with Deck() as deck:
        deck.send("report_fall")
        deck.slide(60 + 70j, 80 + 70j, 2.9)
        assert [road[:2] for road in roads(deck.build(0, 2, EAST))] == [(0, 2)]


def test_nor_does_it_stop_the_second_entrance():
    with Deck(entrances=1) as deck:
        deck.send("report_fall")
        assert [road["height"] for road in calls(deck.enter(1, -55 + 70j), "road_built")] == [1]


@pytest.mark.parametrize("plates_g", [(-0.3, -0.3, 0, -0.3), (0.65, 0, -0.3, 0)])
def test_a_gust_is_no_knock_down(plates_g):
    with Deck() as deck:
        deck.offset(plates_g, 9000)
        assert not calls(deck.wait(8000), "knocked_down")


def test_a_car_that_a_gust_displaces_is_counted_and_the_next_road_is_called():
    with Deck(entrances=0) as deck:
        deck.enter(0, 60 + 70j)
        deck.offset((0.3, 0.5, 0.3, 0), 30_000)  # a car's weight, but nowhere near the road
        assert len(calls(deck.wait(6000), "car_set")) == 1
        assert [road["height"] for road in calls(deck.enter(1, -55 + 70j), "road_built")] == [1]


def test_noise_that_begins_in_the_middle_of_a_turn_does_not_hide_its_road():
    with Deck() as deck:
        t = times(deck.table.now_ms + 500, deck.table.now_ms + 20_000)
        deck.table.offset_cells(
            t, np.repeat(deck.table.rng.normal(0, 0.2, (len(t), 12)), 4, axis=0)[: len(t)]
        )
        assert [road[:2] for road in roads(deck.build(0, 2, EAST))] == [(0, 2)]


def test_with_a_dead_cell_each_road_that_shows_is_asked_about_and_no_breach_is_called():
    with Deck() as deck:
        deck.kill_a_cell_under(60 - 70j)
        assert roads(deck.build(0, 2, cmath.rect(1, -1.0))) == [(0, 2, False)]  # on to the blind plate
        assert roads(deck.build(1, 2, WEST)) == [(1, 2, False)]
        assert roads(deck.build(2, 3, cmath.rect(1, 0.9))) == [(2, 3, False)]  # and off it again
        assert not deck.of("violation")


def test_in_a_strong_draught_the_board_says_so_and_is_sure_of_nothing():
    with Deck(room=ROOMS["fan"].times(2)) as deck:
        assert "placement" in deck.rules.given_up
        assert not any(road["sure"] for road in deck.of("road_built"))


def test_in_noise_that_would_hide_a_release_the_board_asks_until_the_room_is_seen_to_be_calm():
    with Deck(room=ROOMS["switched_noise"].times(4)) as deck:
        deck.build(0, 2, EAST)
        deck.build(1, 2, WEST)
        assert "placement" in deck.rules.given_up
        assert not deck.of("road_built")[-1]["sure"]
        deck.table.put_in(Room())
        deck.restart()
        assert not calls(deck.wait(60_000), "unsteady")  # only weighings can show that the room is calm
        for _ in range(8):
            deck.act(lambda _: disturbances.finger_on_board(deck.table)["t1_ms"])
        deck.wait(35_000)
        assert deck.rules.given_up == []


def test_careless_players_break_each_rule_and_the_board_objects_and_follows_the_repair():
    players = CarelessPlayers(Table(deck_rig(), seed=3))
    assert all(players.taught[name] != players.pieces[name] for name in pieces.SIZES_MM)
    waiting = set(RULES)
    while waiting:
        players.turn()
        if len(players.city.roads) > 3:
            waiting -= {next((rule for rule in sorted(waiting) if players.breach(rule)), None)}
    marks = marked(players)[0]
    assert {mark.truth["rule"] for mark in marks if mark.truth["type"] == "breach"} == set(RULES)
    assert [mark.truth for mark in marks if not mark.right] == []


def test_a_road_that_leaves_the_deck_draws_a_question_about_the_load_and_no_call():
    with Deck() as deck:
        half_g = deck.players.pieces["road_g"] / 2
        events = deck.act(lambda t_ms: deck.hands.stack(t_ms, 60 + 70j, half_g, 1)) + deck.wait(3000)
        assert [event["about"] for event in calls(events, "asked", "road_built", "stacked")] == ["load"]
        deck.act(lambda t_ms: deck.hands.stack(t_ms, 60 + 70j, -half_g, 1))
        assert roads(deck.build(0, 2, EAST)) == [(0, 2, True)]
