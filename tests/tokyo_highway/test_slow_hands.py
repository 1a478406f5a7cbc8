"""Hands that stay on the pieces, and players who answer before the deck is in order again."""

import pytest

from nekoboard_host.sim.table.shapes import plateau, ramp, times
from nekoboard_host.sim.table.tokyo_highway import manual
from nekoboard_host.sim.table.tokyo_highway.handling import spot
from tests.tokyo_highway.deck import EAST, SOUTH, WEST, Deck, calls, roads


@pytest.mark.parametrize("held_ms", [4500, 6000])
@pytest.mark.parametrize("fingers_g", [(0.5, 0.8), (1, 4.2), (2, 0.8)])
def test_a_road_that_is_held_with_no_tremor_is_called_once_it_is_let_go(held_ms, fingers_g):
    with Deck() as deck:
        road, box = deck.road(0, 2, EAST), deck.players.pieces
        deck.act(lambda t_ms: deck.hands.stack(t_ms, road.column, 2 * box["pillar_g"], 2))

        def lay_and_hold(t0_ms):
            t = times(t0_ms, t0_ms + held_ms)
            landed, held = ramp(t, t0_ms, 100), plateau(t, t0_ms, t0_ms + held_ms, 60)
            for end, grams in zip((road.base.column, road.column), fingers_g, strict=True):
                deck.table.press(t, spot(end), box["road_g"] / 2 * landed + grams * held)
            return t0_ms + held_ms

        events = deck.act(lay_and_hold)
        assert roads(events) == [(0, 2, True)]
        assert not calls(events, "knocked_down", "violation", "asked")


@pytest.mark.parametrize("answered_ms", [0, 1500, 3000, 4500])
def test_a_knock_down_may_be_answered_while_the_pieces_are_being_put_back(answered_ms):
    with Deck() as deck:
        assert calls(deck.do("topple", deck.players.city.roads[1]), "knocked_down")
        deck.table.pause(0)
        rebuilt = deck.players.rebuild()
        deck.wait(answered_ms)
        deck.send("pay", pieces=2)
        assert not deck.wait(max(rebuilt["t1_ms"] - deck.table.now_ms, 0) + 5000)
        assert roads(deck.build(0, 2, EAST)) == [(0, 2, True)]


@pytest.mark.parametrize("gap_ms", [1500, 4000])
def test_an_early_answer_may_be_followed_by_a_slow_repair(gap_ms, monkeypatch):
    monkeypatch.setattr(manual, "_BETWEEN_HANDFULS_MS", gap_ms)
    with Deck() as deck:
        deck.do("topple", deck.players.city.roads[0])
        deck.send("pay", pieces=2)
        assert not deck.do("rebuild", rest_ms=9000)


def test_the_penalty_may_be_handed_over_before_the_repair_begins():
    with Deck() as deck:
        deck.do("topple", deck.players.city.roads[0])
        deck.send("pay", pieces=2, rest_ms=15_000)
        assert not deck.do("rebuild", rest_ms=9000)


def test_a_knock_down_is_called_after_a_repair_that_left_pieces_out_of_place():
    with Deck() as deck:
        deck.do("topple", deck.players.city.roads[1])
        for piece, _ in deck.players._fallen:
            piece.place += 10j
        deck.do("rebuild")
        deck.send("pay", pieces=2, rest_ms=7000)
        assert calls(deck.do("topple", deck.players.city.roads[0]), "knocked_down")


@pytest.mark.parametrize(("road", "falls"), [(None, 0), (1, 1)])
def test_weight_that_leaves_gently_is_a_knock_down_unless_it_left_the_stacks_plate(road, falls):
    with Deck() as deck:
        column, box = deck.road(0, 2, EAST).column, deck.players.pieces
        deck.act(lambda t_ms: deck.hands.stack(t_ms, column, 2 * box["pillar_g"], 2))
        place = column if road is None else deck.players.city.roads[road].column
        events = deck.act(lambda t_ms: deck.hands.stack(t_ms, place, -box["car_g"], 1)) + deck.wait(3000)
        assert len(calls(events, "knocked_down")) == falls


def test_an_exit_from_too_high_a_column_is_asked_about():
    with Deck() as deck:
        deck.build(0, 2, EAST)
        deck.build(1, 2, WEST)
        assert roads(deck.build(2, 0, SOUTH) + deck.wait(8000)) == [(2, 0, False)]
