"""Each rule by its id, as docs/tokyo-highway.md gives them. Seat 0 starts, from road 0 in the west."""

import pytest

from nekoboard.games.contract import Refused
from tests.tokyo_highway.play import EAST, NORTH, SOUTH, WEST, Play, breach, cars, of, seems_stranded


@pytest.fixture
def play():
    return Play().entrances()


def stretched(play, seat, roads=None, pillars=None, cars=None):
    """As if much had been built already."""
    stock = play.rules.stocks[seat]
    stock.update({name: left for name, left in (("roads", roads), ("pillars", pillars)) if left is not None})
    if cars is not None:
        play.rules.cars_earned[seat] = play.rules.cars_each() - cars


def test_t1_each_player_has_10_cars_30_pillars_3_junctions_and_15_roads():
    play = Play()
    assert play.stock(0) == play.stock(1) == {"cars": 10, "pillars": 30, "junctions": 3, "roads": 15}


def test_t1_nobody_builds_with_pieces_that_they_do_not_have(play):
    stretched(play, 0, pillars=0)
    assert breach(play.lay(0, NORTH, 2)) == "stock"


@pytest.mark.parametrize(("variants", "rule"), [([], None), (["no_junctions"], "out_of_turn")])
def test_t1_a_pillar_too_many_is_no_breach_if_an_earlier_one_may_be_a_junction(variants, rule):
    play = Play(variants=variants).entrances()
    play.turn(0, NORTH, 2)
    stretched(play, 0, pillars=0)
    assert of("stranded", play.turn(1, SOUTH, 2))
    assert breach(play.lay(2, WEST, 1)) == rule


def test_t2_an_entrance_is_one_pillar_one_road_and_one_car(play):
    assert play.stock(0) == play.stock(1) == {"cars": 9, "pillars": 29, "junctions": 3, "roads": 14}
    assert breach(Play().sense("road_built", x_mm=0, y_mm=60, height=2, foot_mm=[0, 178])) == "entrance"


def test_t2_the_two_pillars_stand_a_roads_length_apart():
    play = Play()
    play.sense("road_built", x_mm=-100, y_mm=0, height=1, foot_mm=[-218, 0])
    assert breach(play.sense("road_built", x_mm=100, y_mm=0, height=1, foot_mm=[218, 0])) == "entrance"


def test_t2_chance_decides_who_starts_and_then_turns_alternate():
    assert {Play(seed).prompt["seat"] for seed in range(4)} == {0, 1}
    play = Play(starter=1).entrances()
    assert play.prompt["seat"] == 1
    play.turn(0, NORTH, 2)
    assert play.prompt["seat"] == 0
    assert breach(play.lay(2, NORTH, 1)) == "out_of_turn"


def test_t3_a_turn_is_a_column_a_road_and_its_cars_and_the_opponent_accepts_it_by_building(play):
    play.turn(0, 30, 2)
    play.lay(1, 150, 2)
    play.sense("road_lifted")
    play.lay(1, 165, 3)
    play.say("accept")
    assert play.prompt == {"ask": "cars", "count": 1, "seat": 1}
    assert not of("accepted", play.set_cars())
    assert of("accepted", play.sense("stacked", x_mm=0, y_mm=170, height=1))[0]["seat"] == 1


def test_t3_the_new_column_may_be_adjusted_but_nothing_once_the_opponent_has_built(play):
    assert breach(play.lay(0, NORTH, 2, span_mm=160)) == "reach"
    assert of("scored", play.sense("adjusted", x_mm=-60, y_mm=120))
    play.sense("stacked", x_mm=60, y_mm=120, height=2)
    assert breach(play.sense("adjusted", x_mm=-66, y_mm=120)) == "moved"


def test_t4_the_base_point_is_the_column_built_last(play):
    play.turn(0, NORTH, 2)
    play.turn(1, NORTH, 2)
    assert play.view["players"][0]["base_points"] == [2]
    assert breach(play.lay(0, SOUTH, 2)) == "base"


@pytest.mark.parametrize(
    ("height", "fault"), [(1, None), (3, None), (2, "height"), (4, "height"), (0, "height")]
)
def test_t4_the_new_column_is_exactly_one_pillar_higher_or_lower(height, fault):
    play = Play(variants=["no_junctions"]).entrances()
    play.turn(0, NORTH, 2)
    play.turn(1, SOUTH, 2)
    assert play.prompt["heights"] == [1, 3]
    assert breach(play.lay(2, WEST, height)) == fault


@pytest.mark.parametrize(("span_mm", "fault"), [(80, "reach"), (100, None), (135, None), (150, "reach")])
def test_t5_a_road_rests_with_its_two_ends_on_its_two_columns(play, span_mm, fault):
    assert breach(play.lay(0, NORTH, 2, span_mm)) == fault


def test_t6_a_road_may_not_pass_over_an_opponents_column(play):
    play.turn(0, 50, 2)
    play.turn(1, SOUTH, 2)
    events = play.lay(2, -65, 5, span_mm=130)
    assert (breach(events), of("violation", events)[0]["road"]) == ("over_column", 1)


def test_t6_nor_may_a_column_be_built_under_an_opponents_road(play):
    play.lay(0, 60, 6)
    assert breach(play.lay(1, 141, 2, span_mm=108)) == "over_column"


def test_t6_a_road_may_not_touch_another_road(play):
    play.turn(0, 30, 2)
    assert breach(play.lay(1, 150, 2)) == "touching"


def test_t6_a_road_may_not_touch_another_column(play):
    play.turn(0, 40, 2)
    assert breach(play.lay(1, 110, 2)) == "touching"


@pytest.mark.parametrize(("x_mm", "called"), [(-95, ["touching"]), (-130, [])])
def test_t6_a_column_on_an_entrance_is_called_only_away_from_its_uncertain_foot(play, x_mm, called):
    play.turn(0, NORTH, 2)
    play.turn(1, SOUTH, 2)
    events = play.sense("road_built", base=2, x_mm=x_mm, y_mm=4, height=3)
    assert [event["rule"] for event in of("violation", events)] == called


def test_t6_a_road_may_not_close_a_loop(play):
    for base, bearing, height in ((0, 120, 2), (1, SOUTH, 2), (2, EAST, 1), (3, EAST, 1)):
        play.turn(base, bearing, height)
    assert breach(play.lay(4, 240, 0)) == "loop"


def test_t7_the_first_road_over_an_opposing_road_earns_a_car(play):
    play.turn(0, 45, 2)
    events = play.lay(1, 150, 4)
    assert cars(events) == 1
    assert [(c["road"], c["over"], c["scores"]) for c in of("scored", events)[0]["crossings"]] == [
        (2, True, True)
    ]


def test_t7_so_does_the_first_under_it(play):
    play.lay(0, 45, 5)
    events = play.lay(1, 150, 2)
    assert (cars(events), of("scored", events)[0]["crossings"][0]["over"]) == (1, False)


def test_t7_a_second_road_over_it_earns_nothing_and_is_still_legal(play):
    play.turn(0, 45, 2)
    play.turn(1, 150, 4)
    play.turn(2, EAST, 1)
    events = play.lay(3, 5, 3)
    (crossing,) = of("scored", events)[0]["crossings"]
    assert (cars(events), breach(events), crossing["road"], crossing["spoiled_by"]) == (0, None, 2, 3)


def test_t7_a_players_own_roads_earn_nothing_but_do_spoil_a_crossing(play):
    play.turn(0, 120, 2)
    play.turn(1, SOUTH, 2)
    events = play.turn(2, -95, 3)
    assert (cars(events), [c["road"] for c in of("scored", events)[0]["crossings"]]) == (0, [0])
    play.turn(3, 160, 3)
    play.turn(4, WEST, 2)
    crossings = of("scored", play.lay(5, 110, 4, span_mm=130))[0]["crossings"]
    assert [c.get("spoiled_by") for c in crossings if c["road"] == 0] == [4]


def test_t7_several_count_at_once_over_and_under_together(play):
    play.turn(0, 45, 2)
    play.turn(1, SOUTH, 2)
    play.turn(2, 190, 7)
    play.lay(3, 137, 3, span_mm=140)
    play.turn(4, WEST, 6)
    events = play.lay(5, 85, 4)
    crossings = of("scored", events)[0]["crossings"]
    assert (cars(events), [(c["road"], c["over"]) for c in crossings]) == (2, [(2, True), (4, False)])


def test_t7_a_car_that_was_not_earned_is_a_breach_until_it_is_lifted(play):
    play.turn(0, NORTH, 2)
    assert breach(play.sense("car_set", along_percent=40)) == "car"
    play.sense("car_lifted")
    assert (play.prompt["ask"], play.stock(0)["cars"]) == ("build", 9)


def test_t8_a_column_with_a_junction_may_have_any_height_and_the_next_follows_t4(play):
    assert of("asked", play.lay(0, NORTH, 5))[0]["about"] == "junction"
    play.say("accept")
    assert play.stock(0) == {"cars": 9, "pillars": 25, "junctions": 2, "roads": 13}
    play.turn(1, SOUTH, 2)
    assert play.prompt["heights"] == [4, 6]


def test_t8_without_one_that_height_is_a_breach(play):
    play.lay(0, NORTH, 5)
    assert breach(play.say("reject")) == "height"
    assert play.stock(0)["junctions"] == 3


@pytest.mark.parametrize(("variants", "fault"), [([], None), (["tall_junctions"], "height")])
def test_t8_a_junction_needs_one_grey_pillar_beneath_it_or_two_as_an_option(variants, fault):
    play = Play(variants=variants).entrances()
    play.turn(0, NORTH, 2)
    assert breach(play.say("correct", junction=True)) == fault
    assert breach(play.say("correct", height=1)) == "height"


def test_t9_a_junction_allows_one_more_branch_and_then_both_ends_are_base_points(play):
    play.turn(0, NORTH, 2)
    play.say("correct", junction=True)
    for base, bearing, height in ((1, SOUTH, 2), (2, WEST, 1), (3, EAST, 1), (2, NORTH, 3), (5, NORTH, 2)):
        play.turn(base, bearing, height)
    assert play.view["players"][0]["base_points"] == [4, 6]
    assert breach(play.lay(2, EAST, 1)) == "base"


def test_t9_the_board_asks_about_a_branch_from_a_junction_that_it_was_not_told_of(play):
    for base, bearing, height in ((0, NORTH, 2), (1, SOUTH, 2), (2, WEST, 1), (3, EAST, 1)):
        play.turn(base, bearing, height)
    assert of("asked", play.lay(2, NORTH, 3))[0]["about"] == "branch"
    assert play.stock(0)["junctions"] == 2
    assert breach(play.say("reject")) == "base"
    assert play.stock(0)["junctions"] == 3


def test_t9_such_a_branch_is_in_turn_though_the_board_took_its_builder_for_stranded(play):
    for base, bearing, height in ((0, NORTH, 2), (1, SOUTH, 2), (2, WEST, 1), (3, EAST, 1), (4, NORTH, 0)):
        play.turn(base, bearing, height)
    assert of("stranded", play.turn(5, NORTH, 2))[0]["seat"] == 0
    assert breach(play.lay(2, NORTH, 3)) is None
    play.say("accept")
    assert (play.prompt["ask"], play.prompt["seat"]) == ("build", 1)


def test_t10_an_exit_earns_a_car_and_closes_its_branch(play):
    assert cars(play.turn(0, NORTH, 0)) == 1
    assert (play.view["players"][0]["base_points"], play.stock(0)["pillars"]) == ([], 29)


def test_t10_an_exit_also_earns_what_it_passes_under(play):
    play.turn(0, 45, 2)
    assert cars(play.lay(1, 150, 0)) == 2


def test_t11_a_player_gives_one_piece_for_each_of_the_opponents_knocked_down(play):
    play.knock_down(3)
    assert (play.stock(0)["pillars"], play.stock(1)["pillars"]) == (26, 32)


def test_t11_ones_own_cost_nothing(play):
    play.knock_down(0)
    assert play.stock(0) == play.stock(1)


def test_t11_first_in_whatever_the_opponent_has_run_out_of_unless_the_players_say(play):
    stretched(play, 1, roads=0)
    (penalty,) = of("penalty", play.knock_down(2))
    assert (penalty["roads"], penalty["pillars"]) == (1, 1)
    (penalty,) = of("penalty", play.knock_down(4, material="junctions"))
    assert (penalty["junctions"], penalty["pillars"]) == (3, 1)


def test_t11_the_offender_is_whoever_is_still_setting_cars(play):
    play.lay(0, NORTH, 0)
    assert of("asked", play.sense("knocked_down"))[0]["seat"] == 0


def test_t12_the_first_to_set_all_their_cars_wins(play):
    play.turn(0, 45, 2)
    stretched(play, 1, cars=1)
    assert cars(play.lay(1, 150, 0)) == 1
    assert not play.view["over"]
    assert of("game_over", play.set_cars()) == [{"type": "game_over", "ending": "cars", "winners": [1]}]


def test_t13_a_player_who_lacks_the_material_loses_after_the_opponents_next_turn(play):
    stretched(play, 1, roads=0)
    assert of("stranded", play.turn(0, NORTH, 2))[0]["seat"] == 1
    assert of("game_over", play.turn(2, WEST, 1)) == [
        {"type": "game_over", "ending": "stranded", "winners": [0]}
    ]


def test_t13_unless_the_opponent_incurs_a_penalty_in_it(play):
    stretched(play, 1, roads=0)
    play.turn(0, NORTH, 2)
    play.knock_down(1)
    play.turn(2, WEST, 1)
    assert (play.prompt["ask"], play.prompt["seat"]) == ("build", 1)


def test_t13_a_player_with_no_base_point_is_in_the_same_position(play):
    play.turn(0, NORTH, 0)
    assert of("stranded", play.turn(1, NORTH, 2))[0]["seat"] == 0
    assert of("game_over", play.turn(3, EAST, 1))[0]["winners"] == [1]


def test_t13_when_neither_can_build_the_first_to_be_stranded_loses(play):
    play.turn(0, NORTH, 0)
    assert of("game_over", play.turn(1, NORTH, 0))[0]["winners"] == [1]


def test_t13_the_board_asks_first_if_an_unseen_junction_would_let_the_player_build(play):
    assert seems_stranded(play)[-1] == {"type": "asked", "about": "stranded", "seat": 0}
    assert play.stock(0)["junctions"] == 3
    with pytest.raises(Refused, match="build the road"):
        play.say("reject")
    assert play.say("accept")[-1] == {"type": "game_over", "ending": "stranded", "winners": [1]}
    play.say("undo")
    assert play.prompt == {"ask": "question", "about": "stranded", "seat": 0}


def test_t13_the_board_asks_first_if_it_was_ever_unsure_of_a_road(play):
    play.lay(0, NORTH, 0, sure=False)
    play.set_cars()
    assert play.turn(1, NORTH, 0)[-1] == {"type": "asked", "about": "stranded", "seat": 0}


def test_t13_a_road_answers_that_question_though_the_board_counts_no_pillar_left():
    play = Play(variants=["no_junctions"]).entrances()
    play.lay(0, NORTH, 2, sure=False)
    play.set_cars()
    play.rules.stocks[0]["pillars"] = 0
    play.turn(1, SOUTH, 2)
    assert play.turn(3, EAST, 1)[-1] == {"type": "asked", "about": "stranded", "seat": 0}
    assert breach(play.lay(2, WEST, 1)) is None
    assert not play.view["over"]


def test_t13_a_branch_answers_that_question_and_the_game_goes_on(play):
    seems_stranded(play)
    assert not of("asked", play.sense("stacked", x_mm=-60, y_mm=240, height=1))
    assert breach(play.lay(2, NORTH, 3)) is None
    play.say("accept")
    assert (play.prompt["ask"], play.prompt["seat"]) == ("build", 1)


def test_t13_an_opponent_who_seemed_stranded_second_still_has_a_turn_to_wait_after_that_branch(play):
    for base, bearing, height in ((0, NORTH, 2), (1, SOUTH, 2), (2, WEST, 1), (3, EAST, 1), (4, NORTH, 0)):
        play.turn(base, bearing, height)
    assert play.turn(5, SOUTH, 0)[-1] == {"type": "asked", "about": "stranded", "seat": 0}
    play.lay(2, NORTH, 3)
    assert play.say("accept")[-1] == {"type": "stranded", "seat": 1}
    assert (play.prompt["ask"], play.prompt["seat"]) == ("build", 0)


def test_t13_nothing_but_an_answer_ends_the_game_at_that_question(play):
    seems_stranded(play)
    assert breach(play.sense("car_set", along_percent=50)) == "car"
    play.sense("car_lifted")
    play.knock_down(0)
    assert play.prompt["about"] == "stranded"
    play.sense("cleared")
    assert play.view["over"] and not play.view["result"]


@pytest.mark.parametrize("variant", ["no_junctions", "tall_junctions"])
def test_t13_the_board_does_not_ask_if_no_column_can_bear_a_junction(variant):
    assert seems_stranded(Play(variants=[variant]).entrances())[-1]["type"] == "game_over"


def test_t14_children_may_have_fewer_cars_no_junctions_or_both():
    play = Play(variants=["no_junctions", "few_cars"])
    assert play.stock(0) == {"cars": 5, "pillars": 30, "junctions": 0, "roads": 15}
    assert breach(play.entrances().lay(0, NORTH, 5)) == "height"


def test_t14_with_no_junctions_a_stray_press_cannot_claim_one():
    play = Play(variants=["no_junctions"]).entrances()
    play.turn(0, NORTH, 2)
    with pytest.raises(Refused, match="without junctions"):
        play.say("correct", junction=True)


@pytest.mark.parametrize(
    ("change", "fault"), [({"junction": True}, None), ({"cars": 1}, None), ({"height": 0}, "reach")]
)
def test_an_overruled_breach_comes_back_only_if_the_road_is_said_to_be_another(play, change, fault):
    play.lay(0, NORTH, 2, span_mm=160)
    play.say("overrule")
    assert breach(play.say("correct", **change)) == fault


def test_a_car_that_the_players_allowed_stays_until_the_road_is_said_to_be_another(play):
    play.turn(0, NORTH, 2)
    play.sense("car_set", along_percent=40)
    play.say("overrule")
    events = play.say("correct", junction=True)
    assert (cars(events), breach(events)) == (1, None)
    assert cars(play.say("correct", height=3)) == 0


def test_the_players_may_overrule_a_breach_by_a_press_or_by_playing_on(play):
    play.lay(0, NORTH, 2, span_mm=160)
    assert of("scored", play.say("overrule"))
    play.lay(1, NORTH, 2, span_mm=160)
    assert of("scored", play.sense("stacked", x_mm=-170, y_mm=160, height=1))


def test_an_undo_takes_back_a_call_with_all_that_it_implied(play):
    before = play.view
    play.lay(0, NORTH, 4, sure=False)
    after = play.view
    play.say("undo")
    assert play.view | {"commands": []} == before | {"commands": []} and not play.rules.roads[-1].accepted
    play.say("redo")
    assert play.view == after


def test_a_correction_is_judged_afresh(play):
    play.turn(0, 45, 2)
    play.lay(1, 150, 4)
    assert of("scored", play.say("correct", height=0))[0]["crossings"][0]["over"] is False
    assert cars(play.say("correct", cars=3)) == 3
    assert play.stock(1) == {"cars": 6, "pillars": 29, "junctions": 3, "roads": 13}


def test_a_missed_road_is_entered_from_the_stack_that_it_was_taken_for(play):
    play.sense("stacked", x_mm=-60, y_mm=100, height=3)
    (road,) = of("road_built", play.say("enter"))
    assert (road["base"], road["height"], road["x_mm"], road["y_mm"]) == (0, 2, -60, 122)


def test_clearing_the_board_abandons_the_game(play):
    assert of("abandoned", play.sense("cleared"))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ({"type": "accept"}, "not asking"),
        ({"type": "overrule"}, "no breach"),
        ({"type": "correct"}, "what to correct"),
        ({"type": "correct", "base": 0}, "An entrance"),
        ({"type": "correct", "height": 999}, "at most"),
        ({"type": "enter"}, "weighed nothing"),
        ({"type": "enter", "x_mm": 0, "y_mm": 0, "base": 7}, "No such column"),
        ({"type": "enter", "x_mm": 9000, "y_mm": 0}, "off the board"),
        ({"type": "pay", "pieces": 1}, "Nothing has been knocked"),
        ({"type": "count_cars"}, "No car"),
    ],
)
def test_a_command_that_makes_no_sense_is_refused_with_the_reason(play, command, reason):
    with pytest.raises(Refused, match=reason):
        play.execute(command)


@pytest.mark.parametrize("setup", [{"bearings": [0]}, {"bearings": [0, 400]}, {"starter": 2}])
def test_the_game_is_for_two(setup):
    with pytest.raises(Refused, match="for two"):
        Play(**setup)


def test_t8_a_junction_that_nobody_has_confirmed_stays_open_after_playing_on(play):
    def presumed():
        return [number for number, road in enumerate(play.view["roads"]) if road["presumed"]]

    play.lay(0, NORTH, 5)
    play.turn(1, SOUTH, 2)
    assert presumed() == [2] and {"type": "accept", "about": "junction"} in play.view["commands"]
    play.say("accept", about="junction")
    assert presumed() == [] and {"type": "accept", "about": "junction"} not in play.view["commands"]
    play.lay(2, WEST, 5)
    play.say("accept")
    assert presumed() == []
