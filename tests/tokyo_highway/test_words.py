"""What the log and the page say, and what the page offers."""

from nekoboard_host.games.tokyo_highway import narration, picture
from tests.tokyo_highway.play import NORTH, Play, seems_stranded

NAMES = ["Mei", "Ren"]


def test_when_neither_can_build_the_winner_is_not_told_that_they_will_lose():
    play, told = Play().entrances(), []
    play.listener = lambda event, rules: told.append(narration.tell(event, rules, NAMES).text)
    play.turn(0, NORTH, 0)
    play.turn(1, NORTH, 0)
    assert told[-3:] == [
        "Mei cannot build, and loses unless a penalty comes next turn.",
        "Nor can Ren build, but the first who could not is the loser.",
        "Ren wins: Mei cannot build.",
    ]


def test_an_entrance_across_the_opponents_is_not_said_to_cross_the_players_own():
    play = Play()
    play.sense("road_built", x_mm=0, y_mm=0, height=1, foot_mm=[-118, 0])
    play.sense("road_built", x_mm=-40, y_mm=95, height=1, foot_mm=[-40, -23])
    (crossing,) = picture.highways(play.rules)["crossings"]
    assert crossing["why"] == "under road 1, but an entrance earns only its one car"


def said(play):
    return picture.picture(play.rules, NAMES, None)["prompt"]


def test_the_page_asks_twice_before_it_abandons_a_game():
    assert [each["label"] for each in said(Play().entrances())["others"] if "confirm" in each] == [
        "Abandon the game"
    ]


def test_each_count_of_fallen_pieces_has_the_key_of_that_number():
    play = Play().entrances()
    play.sense("knocked_down")
    assert [(each["key"], each["command"]["pieces"]) for each in said(play)["answers"]] == [
        (str(count), count) for count in range(7)
    ]


def test_a_win_by_the_others_lack_of_a_base_point_says_so():
    play = Play().entrances()
    play.turn(0, NORTH, 0)
    play.turn(1, NORTH, 0)
    assert said(play)["detail"].startswith("Mei has no base point left to build from.")


def test_a_presumed_junction_stays_in_view_until_it_is_confirmed():
    play = Play().entrances()
    play.turn(0, NORTH, 4)
    play.turn(1, NORTH, 2)
    assert [tower["presumed"] for tower in picture.highways(play.rules)["towers"]] == [
        False,
        False,
        True,
        False,
    ]
    confirm, _ = said(play)["about_last_turn"]
    assert confirm["label"].startswith("Road 3 needs a junction.")
    play.execute(confirm["command"])
    assert len(said(play)["about_last_turn"]) == 1


def test_the_page_asks_a_player_who_seems_stranded_and_offers_to_end_the_game():
    play, told = Play().entrances(), []
    play.listener = lambda event, rules: told.append(narration.tell(event, rules, NAMES).text)
    seems_stranded(play)
    assert (said(play)["who"], said(play)["headline"]) == ("Mei", told[-1])
    (end,) = said(play)["answers"]
    play.execute(end["command"])
    assert told[-2:] == ["There is no road left to build.", "Ren wins: Mei cannot build."]
