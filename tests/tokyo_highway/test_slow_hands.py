"""Hands that stay on the pieces, and players who answer before the deck is in order again."""

import pytest

from nekoboard_host.sim.table.shapes import plateau, times
from nekoboard_host.sim.table.tokyo_highway.handling import spot
from tests.tokyo_highway.deck import EAST, SOUTH, WEST, Deck, calls, roads

ALARMS = ("knocked_down", "violation", "asked", "car_lifted", "road_lifted")


def press(deck, place, grams, t0_ms, t1_ms):
    """Fingers with no tremor at all."""
    t = times(t0_ms, t1_ms)
    deck.table.press(t, spot(place), grams * plateau(t, t0_ms, t1_ms, 60))


def lay_and_hold(deck, road, presses):
    """The road lands on its column, and each press is a place, grams, and its start and end from then."""
    box = deck.players.pieces
    deck.act(lambda t_ms: deck.hands.stack(t_ms, road.column, road.height * box["pillar_g"], road.height))

    def motion(t0_ms):
        for place in (road.base.column, road.column):
            t = times(t0_ms, t0_ms + 100)
            deck.table.press(t, spot(place), box["road_g"] / 2 * (t - t0_ms) / 100)
        for place, grams, from_ms, to_ms in presses:
            press(deck, place, grams, t0_ms + from_ms, t0_ms + to_ms)
        return t0_ms + max(to_ms for *_, to_ms in presses)

    return deck.act(motion)


@pytest.mark.parametrize("held_ms", [3500, 6000])
@pytest.mark.parametrize(("base_g", "column_g"), [(0.8, 3.4), (1.5, 1.5)])
def test_a_road_that_is_held_still_is_called_once_it_is_let_go(held_ms, base_g, column_g):
    with Deck() as deck:
        road = deck.road(0, 2, EAST)
        presses = [(road.base.column, base_g, 0, held_ms), (road.column, column_g, 0, held_ms)]
        events = lay_and_hold(deck, road, presses)
        assert roads(events) == [(0, 2, True)]
        assert not calls(events, *ALARMS)


def test_fingers_that_ease_and_press_again_make_no_road_of_their_own():
    with Deck() as deck:
        road = deck.road(0, 2, EAST)
        presses = [
            (road.base.column, 0.8, 0, 4000),
            (road.column, 3.0, 0, 4000),
            (road.column, 1.0, 0, 400),
            (road.column, 0.7, 1400, 2000),
        ]
        events = lay_and_hold(deck, road, presses)
        assert roads(events) == [(0, 2, True)]
        assert not calls(events, *ALARMS)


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


def test_fingers_that_were_weighed_with_the_stack_and_leave_are_no_knock_down():
    with Deck() as deck:
        road, pillar_g = deck.road(0, 2, EAST), deck.players.pieces["pillar_g"]

        def motion(t0_ms):
            press(deck, road.column, 0.62 * pillar_g, t0_ms, t0_ms + 7000)
            deck.hands.stack(t0_ms, road.column, 2 * pillar_g, 2)
            return t0_ms + 7000

        assert not calls(deck.act(motion), "knocked_down")


def test_an_exit_from_too_high_a_column_is_asked_about():
    with Deck() as deck:
        deck.build(0, 2, EAST)
        deck.build(1, 2, WEST)
        assert roads(deck.build(2, 0, SOUTH) + deck.wait(8000)) == [(2, 0, False)]
