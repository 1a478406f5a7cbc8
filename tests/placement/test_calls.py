"""The standard board: food is where x and y are positive, then residence, culture and attraction."""

import pytest

from nekoboard_host.sim.table.nekojima import random_players
from nekoboard_host.sim.table.nekojima.handling import Manner
from tests.placement.samples import call_in, miss_mm, spots

PLAIN = Manner(slide_mm=0, tries_elsewhere=False)
NEAR, FAR, BESIDE = (35, 40), (95, 70), (40, 110)  # in food
WEST, SOUTH = (-50, 50), (60, -50)


def test_two_districts(board):
    call, truth = board.place(NEAR, WEST, color="white")
    assert spots(call) == [("food", 1), ("residence", 1)]
    assert (call["color"], call["sure"]) == ("white", True)
    assert miss_mm(call, truth) < 3


def test_a_cord_pulling_on_tall_towers_does_not_make_new_ones(board):
    for level in range(1, 7):
        call, truth = board.place((70, 50), (-70, 50), color="white")
        assert (spots(call), call["sure"]) == ([("food", level), ("residence", level)], True)
    assert miss_mm(call, truth) < 3


def test_a_pole_four_millimetres_from_a_tower_is_not_on_it(board):
    board.place(NEAR, WEST, color="white")
    events = board.hear(board.stand((NEAR[0] + 24, NEAR[1]), SOUTH, color="white"))
    assert [event["type"] for event in events] == ["placed"]
    assert (spots(events[0]), events[0]["sure"]) == ([("attraction", 1), ("food", 1)], True)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("where", "levels"), [((NEAR, FAR), (2, 2)), ((NEAR, BESIDE), (1, 2)), (((110, 25), BESIDE), (1, 1))]
)
def test_one_district_twice(new_board, where, levels, seed):
    board = new_board(seed=seed)
    board.place(NEAR, WEST, color="white")
    board.place(FAR, SOUTH, color="blue")
    call, truth = board.place(*where, color="white", manner=PLAIN)
    assert spots(call) == [("food", level) for level in levels]
    assert miss_mm(call, truth) < 15


def test_a_long_handling_keeps_its_landing(board):
    call, truth = board.place(NEAR, FAR, color="white", manner=Manner(9000, None, 0, False))
    assert call["sure"]
    assert miss_mm(call, truth) < 10


def test_without_the_handling_it_asks_and_offers_the_truth(board):
    board.place(NEAR, WEST, color="white")
    sample = board.stand(NEAR, FAR, color="white")
    call = call_in(board.hear(sample.unseen()))
    assert not call["sure"]
    assert spots(sample.truth) in [spots(each) for each in [call, *call["rivals"]]]
    percents = [rival["percent"] for rival in call["rivals"]]
    assert percents == sorted(percents, reverse=True)


@pytest.mark.parametrize(("where", "new_feet"), [((NEAR, FAR), 1), (((55, 20), (85, 85)), 2)])
def test_wired_feet_are_counted(new_board, where, new_feet):
    board = new_board(cords="wired")
    board.place(NEAR, WEST, color="white")
    sample = board.stand(*where, color="white")
    call = call_in(board.placer.explain(sample.frames[-1:], *sample.request[1:]))
    assert [level for _, level in spots(call)].count(1) == new_feet


def test_finding_one_of_two_poles_that_were_weighed_together_finds_the_other(board):
    first = board.stand((30, 95), (95, 35), piece=16)
    assert miss_mm(call_in(board.hear(first.unseen())), first.truth) > 20
    second = board.stand((30, 95), WEST, color="white")
    board.hear(second)
    board.correct(second.truth)
    ((_, _, x_mm, y_mm),) = [tower for tower in board.placer.towers() if tower[:2] == ["food", 1]]
    assert abs(complex(x_mm, y_mm) - (95 + 35j)) < 10


def test_a_push_laid_to_the_wrong_tower_is_put_right(board):
    board.place(NEAR, WEST, piece=7)
    call, _ = board.place((NEAR[0] + 25, NEAR[1]), SOUTH, piece=10)
    wrong = next(pole for pole in call["poles"] if pole["district"] == "food")
    true_g = board.players.arrangement.towers[0].poles[0].grams
    board.players.arrangement.towers[0].spot = (NEAR[0], NEAR[1] + 16)
    y_mm = wrong["y_mm"] + round(16 * true_g / wrong["grams"])
    board.placer.journal([{"type": "moved", "tower": wrong["tower"], "x_mm": wrong["x_mm"], "y_mm": y_mm}])
    events = board.hear(board.stand((NEAR[0], NEAR[1] + 16), WEST, color="white"))
    assert spots(call_in(events)) == [("food", 2), ("residence", 2)]
    surveyed = next(tower for tower in events[0]["towers"] if tower["tower"] == wrong["tower"])
    assert abs(surveyed["y_mm"] - NEAR[1]) <= 2


@pytest.mark.parametrize(
    ("where", "how"),
    [
        (((70, 3), WEST), "seam"),
        (((3, 70), (70, 40)), "seam"),
        (((-2, 110), (70, 40)), "seam"),
        (((103, 103), (-30, 70)), "edge"),
        (((-80.1, -50), SOUTH), "touching"),
    ],
)
def test_a_misplaced_pole_is_a_question(board, where, how):
    board.place((-60, -50), (20, -110), color="white")
    *_, call, question = board.hear(board.stand(*where, color="blue"))
    assert (call["type"], call["color"]) == ("placed", "blue")
    assert (question["type"], question["how"], question["sure"]) == ("misplaced", how, False)


def test_a_mug_is_no_denchuu(board):
    assert board.hear(board.stand(NEAR, WEST).scaled(8)) == []


@pytest.mark.parametrize(("piece", "scale"), [(14, 1.12), (3, 0.83)])
def test_a_first_weight_that_fits_only_a_rare_day_is_asked_about(board, piece, scale):
    call = call_in(board.hear(board.stand(NEAR, WEST, piece=piece).scaled(scale)))
    assert (call["sure"], call["rivals"][0]) == (False, {"poles": []})


def test_a_weight_that_no_piece_has_is_asked_about_with_nothing_as_first_rival(board):
    for piece in (3, 9):  # these show that the wood weighs what it did
        board.place(piece=piece)
    call = call_in(board.hear(board.stand(piece=14).scaled(1.12)))
    assert (call["sure"], call["rivals"][0], call.get("color")) == (False, {"poles": []}, None)


@pytest.mark.parametrize("scale", [0.85, 1.15])
def test_wood_that_is_far_off_its_taught_weight_is_still_matched(board, scale):
    samples = [board.stand(piece=piece) for piece in (14, 3, 9, 7, 17, 0)]
    calls = [call_in(board.hear(sample.scaled(scale))) for sample in samples]
    assert [call.get("color") for call in calls[3:]] == [sample.truth["color"] for sample in samples[3:]]


def test_a_first_piece_weighed_with_a_hand_on_it_does_not_spoil_the_rest(board):
    board.hear(board.stand(NEAR, WEST, piece=2).scaled(1.025))
    for piece in (15, 7, 0, 12):
        call, truth = board.place(piece=piece, districts=("culture", "attraction"))
        assert (call["sure"], call["color"]) == (True, truth["color"])


def test_the_colour_that_is_due_settles_a_tie_but_not_a_clear_case(new_board):
    # These two differ by 0.1 g in all, and by a fraction of a gram in either pole.
    for due in ("pink", "white"):
        board = new_board()
        board.placer.expect(due)
        assert board.place(NEAR, WEST, piece=5)[0]["color"] == due
    assert board.place(FAR, SOUTH, piece=14)[0]["color"] == "blue"


@pytest.mark.parametrize(("taught", "most_asked"), [(True, 0.06), (False, 0.12)])
def test_random_boards(new_board, taught, most_asked):
    calls = []
    for seed in range(8):
        board = new_board(random_players(seed, (), "stock", "typical"), taught=taught)
        for _ in range(12):
            call, truth = board.place()
            calls.append((spots(call) == spots(truth), call["sure"]))
            if spots(call) != spots(truth):
                board.correct(truth)
    assert (False, True) not in calls
    assert sum(right for right, _ in calls) >= 0.97 * len(calls)
    assert sum(not sure for _, sure in calls) <= most_asked * len(calls)
