"""Whole games on the real firmware, driven by noisy weights and by buttons, and read from the LEDs."""

import pytest

from nekoboard.layout import DISTRICTS
from nekoboard.panel import glyphs
from nekoboard.panel.nekojima import signs
from tests.panel.pod import CONFIRMATION
from tests.panel.pod_players import SAVED_MS, PodPlayers
from tests.rules.play import ATTRACTION, CULTURE, FOOD, RESIDENCE

SEATS = [270, 150, 30]
RIVALS = {"bearings": SEATS, "style": "competitive"}


def is_fresh(sight):
    return sight.cubes() == "" and not sight.districts_showing("R")


def play_to_level_7(pod_players):
    turns = []
    while not pod_players.look().districts_showing("G{18}"):
        assert len(turns) < 28
        turns.append(pod_players.dealt_turn())
    sight = pod_players.look()
    assert sorted(sight.cubes()) == sorted("PWBV" * 7)
    assert sum(denchuu["cat"] > 0 for denchuu in pod_players.players.state()["denchuu"]) == 7
    assert pod_players.dismissals <= 2
    assert [turn.marks("G") for turn in turns[:21]] == [[seat] for seat in SEATS] * 7


def test_a_dealt_game_is_played_to_level_7(tmp_path):
    with PodPlayers(tmp_path, mode="deal", **RIVALS) as pod_players:
        play_to_level_7(pod_players)


def test_out_of_the_box_a_game_is_watched_to_its_fall_and_the_next_is_ready_with_no_press(tmp_path):
    with PodPlayers(tmp_path) as pod_players:
        pod_players.place("pink")
        pod_players.do("hang_cat")
        assert pod_players.do("drop_cat").shows(signs.CAT)
        assert pod_players.do("rehang_cat").cubes() == "pv"
        pod_players.place("blue")
        assert pod_players.place("white").cubes() == "PVBw"
        assert pod_players.do("topple").dotted("R") == list(DISTRICTS)
        pod_players.do("clear")
        pod_players.wait(2000)
        assert is_fresh(pod_players.look())
        assert (pod_players.place("blue").cubes(), pod_players.presses) == ("b", 0)


def test_skyscrapers_is_set_up_from_the_pod_warned_of_enforced_and_lost(tmp_path):
    with PodPlayers(tmp_path) as pod_players:
        pod_players.tap("ok", ATTRACTION, "ok", RESIDENCE, "ok", "ok")
        pod_players.wait(3500)
        pod_players.tap("ok")
        pod_players.hold("ok")
        pod_players.players.variants = ["skyscrapers"]
        (first,) = pod_players.look().marks("G")
        sight = pod_players.place(districts=(FOOD, RESIDENCE), levels=(1, 1))
        (second,) = sight.marks("g")
        assert pod_players.place(districts=(FOOD, ATTRACTION), levels=(1, 1)).full() == [FOOD]
        sight = pod_players.place(districts=(FOOD, RESIDENCE), levels=(1, 1), breaking="skyscrapers")
        assert (sight.alarmed(), sight.marks("G"), sight.marks("g")) == ([FOOD], [first], [])
        assert pod_players.do("lift").alarmed() == []
        assert pod_players.place(districts=(CULTURE, RESIDENCE)).marks("g") == [second]
        sight = pod_players.do("topple")
        if sight.shows(glyphs.QUESTION):
            pod_players.tap("ok")
        assert pod_players.look().marks("R", 7) == [first]
        pod_players.tap(FOOD)
        assert pod_players.look().marks("R", 7) == [second]


def test_urban_jungle_in_dice_mode_with_an_overrule(tmp_path):
    with PodPlayers(tmp_path, mode="dice", variants=["urban_jungle"], bearings=SEATS) as pod_players:
        for level in (1, 2):
            assert pod_players.look().shows(signs.DICE)
            pod_players.tap(FOOD, RESIDENCE)
            sight = pod_players.place("blue", (FOOD, RESIDENCE), levels=(level, level))
            assert sight.dotted("A") == ([FOOD, RESIDENCE] if level == 2 else [])
        pod_players.players.variants = []
        pod_players.tap("ok", FOOD, RESIDENCE)
        assert pod_players.place(districts=(FOOD, ATTRACTION), levels=(1, 1)).alarmed() == [ATTRACTION]
        pod_players.do("lift")
        assert pod_players.place(districts=(FOOD, RESIDENCE), levels=(3, 3)).alarmed() == [FOOD, RESIDENCE]
        pod_players.hold("ok")
        pod_players.tap(CULTURE, CULTURE)
        sight = pod_players.look()
        assert (sight.alarmed(), sight.marks("G"), len(sight.cubes())) == ([], [SEATS[0]], 3)
        assert pod_players.do("topple").shows(signs.FALL)  # only the newest has gone, as if it were lifted
        pod_players.tap("ok")
        assert pod_players.look().dotted("R") == list(DISTRICTS)


def test_both_variants_end_complete_when_the_island_is_full(tmp_path):
    with PodPlayers(tmp_path, mode="deal", variants=["urban_jungle", "skyscrapers"], seats=1) as pod_players:
        while not pod_players.look().districts_showing("G{18}"):
            pod_players.dealt_turn()
        assert len(pod_players.players.state()["denchuu"]) in (7, 8)


def test_duo_in_expert_ends_with_one_pair_left(tmp_path):
    with PodPlayers(tmp_path, variants=["duo", "expert"], style="competitive", seats=3) as pod_players:
        pod_players.place()
        assert pod_players.place().marks("G") == [30, 210]
        pod_players.hold("back")
        assert pod_players.look().shows(glyphs.QUESTION)
        pod_players.tap("ok")
        pod_players.do("lift")
        assert pod_players.look().marks("G") == [150, 330]
        pod_players.place()
        pod_players.do("touch_cord", grams=3)
        pod_players.tap(FOOD, "ok")
        pod_players.wait(1600)
        sight = pod_players.look()
        assert (sight.marks("G"), len(sight.frames)) == ([150, 330], 1)


def test_a_fall_is_undone_and_a_placement_taken_back_is_entered_again(tmp_path):
    with PodPlayers(tmp_path, variants=["skyscrapers"], **RIVALS) as pod_players:
        pod_players.place(districts=(FOOD, RESIDENCE), levels=(1, 1))
        before = pod_players.place(districts=(FOOD, RESIDENCE), levels=(1, 1))
        pod_players.hold(FOOD, CULTURE)
        pod_players.tap(*CONFIRMATION)
        assert pod_players.look().marks("R", 7) == [SEATS[1]]
        pod_players.wait(SAVED_MS)
        pod_players.tap("back")
        assert set(pod_players.look().frames) == set(before.frames)
        pod_players.tap("back")
        assert pod_players.look().full() == []
        pod_players.enter()
        assert pod_players.look().full() == [FOOD, RESIDENCE]
        sight = pod_players.place(districts=(FOOD, ATTRACTION), levels=(2, 1))
        assert (sight.alarmed(), sight.marks("G"), len(sight.cubes())) == ([], [SEATS[2]], 3)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 7))
def test_more_dealt_games_to_level_7(tmp_path, seed):
    variants = [[], ["urban_jungle"]][seed // 2 % 2]
    style = ["cooperative", "competitive"][seed % 2]
    with PodPlayers(
        tmp_path, seed, mode="deal", variants=variants, style=style, bearings=SEATS
    ) as pod_players:
        play_to_level_7(pod_players)
        print(
            f"1 game ({style}, {variants}): {pod_players.presses} presses, "
            f"{pod_players.dismissals} reminders left over"
        )
