"""What the board believes is checked against what it weighs: the firmware's referee, under MicroPython."""

import copy
import math

import pytest

from nekoboard.games.contract import Refused
from nekoboard_host.sim.table import Table, nekojima, standard_rig, tokyo_highway
from nekoboard_host.sim.table.nekojima.box import standard_box
from nekoboard_host.sim.table.shapes import ramp, times
from tests.recovery.refereed_table import NOTICE_MS, RefereedTable

NORTH = ((70, 60), (-70, 50))
SOUTH = ((70, -60), (-70, -50))
FAR_NORTH = ((35, 115), (-35, 115))
THREE_COMPETE = {"style": "competitive", "seats": 3}


def nekojima_table(standing=0, seed=0, setup=THREE_COMPETE, box=None, **options):
    players = nekojima.Players(Table(standard_rig(), seed=seed), box, setup.get("variants", ()))
    board = RefereedTable("nekojima", players, setup, **options)
    for _ in range(standing):
        board.do("place")
    return board


def highway_table(turns, seed=1):
    players = tokyo_highway.Players(Table(tokyo_highway.deck_rig(), seed=seed))
    board = RefereedTable("tokyo-highway", players, {"starter": 0})
    for _ in range(turns):
        board.do("turn")
    return board


def kinds(events):
    return [event["type"] for event in events]


def in_the_dark(board, action, **options):
    board.power_off()
    board.do(action, **options)
    board.power_on()
    board.wait(NOTICE_MS - 1000)


def districts_of(placed):
    return {pole["district"] for pole in placed["poles"]}


def test_a_stray_back_is_noticed_and_one_press_redoes_it():
    with nekojima_table(4) as board:
        whole = board.rules.view()
        board.send("undo", rest_ms=NOTICE_MS)
        assert (board.prompt["remedy"], set(board.prompt["districts"])) == ("redo", districts_of(board.done))
        board.send("undo", rest_ms=NOTICE_MS)
        board.send(board.prompt["command"], rest_ms=NOTICE_MS)
        assert board.rules.view() == whole


def test_lifting_what_was_undone_closes_the_question_and_is_no_move():
    with nekojima_table(3) as board:
        board.send("undo", rest_ms=NOTICE_MS)
        assert kinds(board.do("lift")) == ["answered"]
        assert "placed" in kinds(board.do("place")) and board.prompt.get("about") != "load"


@pytest.mark.parametrize("after_ms", [500, NOTICE_MS])
def test_an_undone_denchuu_that_falls_is_a_fall_and_nobody_is_blamed_unasked(after_ms):
    with nekojima_table() as board:
        board.do("place", spots=SOUTH)
        board.do("place", spots=NORTH)
        board.send("undo", rest_ms=after_ms)
        board.do("topple", cord=1)
        (collapse,) = board.of("collapse")
        assert collapse.get("sure", True) and collapse["t_ms"] < board.done["t1_ms"] + 1000
        assert board.prompt["ask"] == "blame"


def test_a_fall_that_is_undone_is_asked_about_until_it_is_stood_up_again():
    with nekojima_table(3) as board:
        board.do("topple")
        board.send("undo", rest_ms=NOTICE_MS)
        assert board.prompt["remedy"] == "redo"
        assert not {"placed", "collapse", "removed"} & set(kinds(board.do("stand_again", rest_ms=NOTICE_MS)))
        assert board.prompt["ask"] == "place"


@pytest.mark.parametrize(("seed", "stray_back"), [(2, False), (0, True), (8, True)])
def test_standing_a_fall_up_again_is_no_move_and_no_foul_and_leaves_the_way_back(seed, stray_back):
    with nekojima_table(4, seed) as board:
        if stray_back:
            board.send("undo", rest_ms=NOTICE_MS)
        board.do("topple", rest_ms=NOTICE_MS)
        board.send("undo", rest_ms=NOTICE_MS)
        assert not {"placed", "misplaced"} & set(kinds(board.do("stand_again", rest_ms=NOTICE_MS)))
        if stray_back:
            assert board.prompt["remedy"] == "enter"
            board.send("reconcile", rest_ms=NOTICE_MS)
        assert (board.prompt["ask"], len(board.rules.structure.denchuu)) == ("place", 4)


@pytest.mark.parametrize("seed", [8, 9])
def test_nor_is_it_a_foul_once_play_has_gone_on_beside_the_ruin(seed):
    with nekojima_table(3, seed) as board:
        players, arrangement = board.players, board.players.arrangement
        unused = [piece.index for piece in arrangement.spare_pieces()]
        board.do("topple", cord=-1, rest_ms=NOTICE_MS)
        board.send("undo", rest_ms=NOTICE_MS)
        arrangement.fallen = False  # the modelled players would not build on
        assert "placed" in kinds(board.do("place", piece=unused[seed], levels=(1, 1), rest_ms=NOTICE_MS))
        players._order_before_fall.append(arrangement.standing[-1])
        arrangement.fallen = True
        assert not {"moved", "foul"} & set(kinds(board.do("stand_again", rest_ms=NOTICE_MS)))


@pytest.mark.parametrize("standing", [1, 3])
def test_a_new_game_with_towers_standing_asks_for_the_board_to_be_cleared(standing):
    with nekojima_table(standing) as board:
        board.send("new_game", rest_ms=NOTICE_MS)
        assert board.prompt["remedy"] == "clear"
        board.restart()
        board.wait(NOTICE_MS)
        assert board.prompt["remedy"] == "clear"
        board.do("clear")
        assert board.prompt["ask"] == "place" and "placed" in kinds(board.do("place"))


@pytest.mark.parametrize("pause_ms", [0, 1000])
def test_a_denchuu_stood_straight_after_clearing_is_the_next_games_first_move(pause_ms):
    with nekojima_table(2) as board:
        board.do("topple")
        board.do("clear", rest_ms=pause_ms)
        board.do("place", rest_ms=NOTICE_MS)
        (placed,) = [event for event in board.journal if event["type"] == "placed"]
        assert placed["game_number"] == 2 and districts_of(placed) == districts_of(board.done)
        assert "load_changed" not in kinds(board.journal)


@pytest.mark.parametrize("how", ["reconcile", "enter"])
@pytest.mark.parametrize("then", ["undo", "restart"])
def test_one_stood_with_the_power_off_is_entered_where_it_stands_and_can_be_built_on(how, then):
    with nekojima_table(setup={"variants": ["skyscrapers"]}) as board:
        board.do("place", spots=NORTH)
        in_the_dark(board, "place", spots=FAR_NORTH)
        assert board.prompt["remedy"] == "enter"
        poles = [{"district": pole["district"], "level": 1} for pole in board.done["poles"]]
        board.send(how, rest_ms=2000, **({"poles": poles} if how == "enter" else {}))
        for pole in board.of("placed")[-1]["poles"]:
            assert min(math.dist((pole["x_mm"], pole["y_mm"]), spot) for spot in FAR_NORTH) < 20
        if then == "undo":
            board.send("report_foul")
            board.send("undo")
        else:
            board.restart()
        board.do("place", spots=FAR_NORTH)
        assert not board.of("violation")
        assert sorted(tower.height for tower in board.rules.structure.towers) == [1, 1, 2, 2]


def test_a_level_over_poles_that_were_never_weighed_is_refused():
    with nekojima_table() as board:
        board.do("place", spots=NORTH)
        first, second = (pole["district"] for pole in board.do("place", spots=NORTH)[0]["poles"])
        in_the_dark(board, "place", spots=NORTH)
        with pytest.raises(Refused, match="level 1 or 3"):
            board.send("enter", poles=[{"district": first, "level": 5}, {"district": second, "level": 3}])


def test_one_lifted_with_the_power_off_is_withdrawn_in_one_press_or_put_back():
    with nekojima_table() as board:
        board.do("place", spots=SOUTH)
        board.do("place", spots=NORTH, piece=10)
        if board.rules.asking("placement"):  # that question would come before the one about the load
            board.send("accept", about="placement")
        in_the_dark(board, "lift")
        assert board.prompt["remedy"] == "remove"
        board.send("reconcile", rest_ms=NOTICE_MS)
        assert (len(board.rules.structure.denchuu), board.prompt["ask"]) == (1, "place")
        board.send("undo", rest_ms=NOTICE_MS)
        assert kinds(board.do("place", spots=NORTH, piece=10)) == ["answered"]


def test_one_lifted_with_the_power_off_and_stood_elsewhere_on_its_plates_is_the_same_move():
    with nekojima_table() as board:
        board.do("place", spots=SOUTH)
        board.do("place", spots=NORTH, piece=10)
        turn = board.rules.view()["turn"]
        in_the_dark(board, "lift")
        board.do("place", spots=((65, 105), (-65, 100)), piece=10, rest_ms=NOTICE_MS)
        assert (board.rules.view()["turn"], board.rules.asking("load")) == (turn, False)
        assert sorted(tower.y_mm > 80 for tower in board.rules.structure.towers) == [False, False, True, True]


def test_a_restart_remembers_that_a_fall_is_in_question():
    with nekojima_table() as board:
        board.do("place", spots=SOUTH)
        board.do("place", spots=NORTH, rest_ms=8000)
        t = times(board.table.now_ms + 100, board.table.now_ms + 400)
        for pole in board.of("placed")[0]["poles"]:  # the older Denchuu goes, and nothing is heard to land
            board.table.press(t, (pole["x_mm"], pole["y_mm"]), -pole["grams"] * ramp(t, t[0], 300))
        board.wait(NOTICE_MS)
        assert board.prompt["about"] == "collapse"
        board.restart()
        assert kinds(board.do("lift", rest_ms=1500)) == []
        assert [question["about"] for question in board.rules.questions] == ["collapse"]


def test_a_queued_correction_does_not_land_on_a_later_denchuu():
    with nekojima_table() as board:
        board.do("place", spots=SOUTH)
        poles = [{"district": pole["district"], "level": 1} for pole in board.done["poles"]]
        called_ms = board.do("place", spots=NORTH)[0]["t_ms"]
    outcomes = set()
    for early_ms in range(0, 80, 10):  # in each of the last frames before the second is called
        with nekojima_table() as board:
            seen = board.do("place", spots=SOUTH)[-1]
            board.do("place", spots=NORTH, rest_ms=0)
            board.wait(called_ms - early_ms - board.table.now_ms)
            try:
                board.send("correct", seen, poles=poles, rest_ms=NOTICE_MS)
                outcomes.add("made" if board.of("corrected") else "dropped")
            except Refused:
                outcomes.add("refused")
            _, second = board.of("placed")
            assert board.of("corrected", board.events.index(second)) == []
    assert outcomes == {"made", "dropped", "refused"}


def test_with_light_poles_lifting_the_second_denchuu_does_not_abandon_the_game():
    box = copy.deepcopy(standard_box())
    scale = 4.6 / max(box["denchuu"][0]["grams"])
    for piece in box["denchuu"]:
        piece["grams"] = [round(grams * scale, 2) for grams in piece["grams"]]
    with nekojima_table(box=box) as board:
        board.do("place", spots=FAR_NORTH, piece=0)
        board.do("place", spots=SOUTH)
        assert kinds(board.do("lift", rest_ms=NOTICE_MS)) == ["removed"]
        assert "placed" in kinds(board.do("place", spots=SOUTH))


def test_a_plate_that_was_dead_from_the_first_start_is_not_taken_for_empty():
    with nekojima_table(power=False) as board:
        plates = [board.table.rig["plates"][board.table.plan.plate_at(spot)] for spot in NORTH]
        board.dead_channels = {plate["cells"][0]["channel"] for plate in plates}
        board.power_on()
        board.wait(3000)
        board.do("place", spots=NORTH)
        board.send("enter", poles=[{"district": plate["district"], "level": 1} for plate in plates])
        board.wait(2000)
        board.restart()
        board.dead_channels = set()
        board.wait(2 * NOTICE_MS)
        assert set(board.prompt["districts"]) == {plate["district"] for plate in plates}
        board.send("accept")
        board.do("place", spots=SOUTH)
        board.do("lift", rest_ms=NOTICE_MS)
        assert not board.rules.over and board.prompt["ask"] == "place"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variants", [[], ["expert"]])
def test_e1_clearing_the_board_in_mid_game_abandons_it(seed, variants):
    with nekojima_table(4, seed, THREE_COMPETE | {"variants": variants}) as board:
        board.do("clear", rest_ms=NOTICE_MS)
        assert board.of("abandoned") and not board.of("game_over") and not board.of("eliminated")


def test_a_mug_that_the_players_accept_is_not_asked_about_again():
    with nekojima_table(1) as board:
        mug = board.table.put_weight(200, 110, 40)
        board.wait(2 * NOTICE_MS)
        assert (board.prompt["remedy"], round(sum(board.prompt["excess_g"].values()), -1)) == (
            "take_off",
            200,
        )
        board.send(board.prompt["command"])
        board.do("place", spots=SOUTH, rest_ms=NOTICE_MS)
        board.restart()
        board.wait(NOTICE_MS)
        board.table.take_weight(mug)
        board.wait(2 * NOTICE_MS)
        assert len(board.of("load_changed")) == 1


def test_small_errors_of_weighing_never_add_up_to_a_question():
    with nekojima_table(2) as board:
        for _ in range(8):
            board.table.put_weight(3, 110, 40)
            board.wait(NOTICE_MS + 3000)
        assert not board.of("load_changed")


def test_highway_a_stray_back_is_noticed_and_redone_also_after_a_restart():
    with highway_table(3) as board:
        for restart in False, True:
            if restart:
                board.restart()
            whole = board.rules.view()
            while len(board.rules.roads) == 3:
                board.send("undo")
            board.wait(NOTICE_MS)
            assert board.prompt["remedy"] == "redo"
            board.send("reconcile", rest_ms=NOTICE_MS)
            assert board.rules.view() == whole
        board.do("turn")
        assert len(board.rules.roads) == 4


def test_highway_a_new_game_with_roads_standing_asks_for_the_deck_to_be_cleared():
    with highway_table(3) as board:
        board.send("new_game", starter=0, rest_ms=NOTICE_MS)
        assert board.prompt["remedy"] == "clear"
        board.do("clear", rest_ms=NOTICE_MS)
        assert board.prompt["ask"] == "entrance"
        board.do("turn")
        assert len(board.rules.roads) == 1


def test_highway_a_pillar_stood_straight_after_clearing_is_the_next_games_first():
    with highway_table(2) as board:
        board.send("abandon")
        board.do("clear", rest_ms=500)
        board.do("turn", rest_ms=NOTICE_MS)
        assert (board.events[-1]["game_number"], len(board.rules.roads)) == (2, 1)
