"""The screen's words: they fit, they can be read back, and the buttons do what they say."""

import sys
from types import SimpleNamespace

import pytest

from nekoboard.games import history
from nekoboard.layout import DISTRICTS, SCREEN_ROWS
from nekoboard.panel import contract, glyphs, inks, screen_text, sound, text_layout
from nekoboard.panel.scene import Scene
from tests.panel import screen_reader
from tests.panel.pod import Pod
from tests.panel.situations import SITUATIONS, look, situation, two_stand
from tests.rules.random_games import SETUPS, play_one
from tests.tokyo_highway import test_panel as highway
from tools import screen_pages


def check_legible(text):
    """Every word of it comes back from the pixels, so nothing was cut off."""
    pixels = text_layout.pixels(text)
    assert len(pixels) == SCREEN_ROWS * 128
    seen = screen_reader.read(screen_reader.lit_pixels(pixels))
    assert (seen.title, seen.corner, seen.headline, seen.detail, seen.urgent) == tuple(
        text[name] for name in ("title", "corner", "headline", "detail", "urgent")
    )
    assert (list(seen.items.values()), seen.keys) == ([item for _, item in text["items"]], dict(text["keys"]))
    return seen


def read(pod):
    pod.panel.fit_screen(True)
    pod.wait(400)
    return check_legible(pod.panel.screen.text)


def ready(pod):
    pod.play.sense("tared", plates_g=[0] * 4)
    pod.wait(3000)
    read(pod)
    return pod


def test_too_many_words_would_be_noticed():
    with pytest.raises(AssertionError):
        check_legible(screen_text.message("Title", "Headline", "word " * 40 + "end"))


def test_every_state_of_random_games_fits():
    scene, texts = Scene(None), {}
    for seed in range(0, len(SETUPS), 2):
        journal, ui = play_one(seed).journal, contract.load("nekojima")
        for length in range(2, min(len(journal), 70)):
            list(ui.draw(scene, history.fold(journal[:length])))
            if not scene.text["urgent"]:
                scene.text["keys"] = [*scene.text["keys"], screen_text.MORE_KEY]
            texts[repr(scene.text | {"title": "", "corner": ""})] = scene.text
    assert len(texts) > 100
    for text in texts.values():
        check_legible(text)


GESTURES = {"OK": (100, "ok"), "Back": (100, "back"), "Hold OK": (1200, "ok"), "District": (100, "food")}


@pytest.mark.parametrize("name", SITUATIONS)
def test_a_gesture_is_offered_if_and_only_if_it_works(name):
    offered = read(ready(situation(name))).keys
    asks_for_districts = name in ("to roll", "to name", "to place")
    for gesture, press in GESTURES.items():
        pod = ready(situation(name))
        pod.tones.clear()
        pod.press(*press)
        worked = sound.REFUSED[0] not in pod.tones and read(pod).headline != "Not now"
        if gesture in offered:
            assert worked, gesture
        elif gesture in ("OK", "Back") or (gesture == "District" and not asks_for_districts):
            assert not worked, gesture


@pytest.mark.parametrize("remedy", ["redo", "enter", "remove", "take_off", "put_back", "clear", "accept"])
@pytest.mark.parametrize("excess_g", [[0, 14, 0, -17], [9, 9, 9, 9]])
@pytest.mark.parametrize("make", [two_stand, highway.Pod])
def test_a_table_that_differs_is_shown_with_where_and_one_press_back(make, remedy, excess_g):
    pod = ready(make())
    pod.tap("back")
    pod.play.sense("mismatch", remedy=remedy, excess_g=excess_g)
    pod.play.sense("load_changed")
    screen = read(pod)
    assert screen.urgent
    assert ("in Residence and Attraction" in screen.detail) == (0 in excess_g)
    assert look(pod).dotted("A") == [district for district, g in zip(DISTRICTS, excess_g, strict=True) if g]
    pod.tap("ok")
    assert pod.commands[-1]["type"] == ("reconcile" if remedy in ("redo", "enter", "remove") else "accept")
    assert not pod.refusals


def test_a_long_title_gives_way_to_let_go():
    text = screen_text.message("Correct the Denchuu", "Second pole") | {"corner": "Let go"}
    seen = screen_reader.read(screen_reader.lit_pixels(text_layout.pixels(text)))
    assert (seen.title, seen.corner) == ("", "Let go")


def test_the_screen_says_to_wait_for_the_chime():
    pod = Pod()
    assert read(pod).headline == "One moment"
    assert read(ready(pod)).headline == "Stand a Denchuu"


def test_a_refusal_gives_its_reason_long_enough_to_read():
    pod = ready(Pod())
    pod.tap("back")
    pod.wait(1500)
    assert read(pod).detail == "There is nothing to undo."
    pod.wait(1500)
    assert read(pod).headline == "Stand a Denchuu"


def test_the_menu_and_the_set_up_are_lists_that_show_each_choice():
    pod = ready(Pod())
    pod.hold("ok", "back")
    pod.tap("food", "residence")
    assert list(read(pod).items.values())[:2] == ["☐ Sound", "Lights: medium"]
    pod.tap("ok", "culture")
    assert [item[0] for item in read(pod).items.values()] == list("○○●☐")
    pod.tap("ok", "food", "residence")
    assert read(pod).detail == "Room for 8 of 21 Denchuu."


def test_a_fault_is_named_at_once_and_stays_in_the_corner():
    pod = ready(situation("watching"))
    pod.play.sense("sensor_fault", part="cell", number=4, fault="silent")
    assert read(pod).detail == "A sensor in Residence is faulty. Run nekoboard doctor."
    pod.wait(3000)
    assert (read(pod).headline, read(pod).corner) == ("Stand a Denchuu", "Fault")


def test_an_unsteady_table_is_shown_with_the_calls_that_are_given_up():
    pod = ready(situation("watching"))
    pod.play.sense("unsteady", given_up=["cat", "cable_touch"])
    assert read(pod).headline == "Unsteady table"
    pod.wait(3000)
    assert (read(pod).corner, read(pod).detail) == ("Unsteady", "The board may miss touches and cats.")
    assert look(pod, 3300).shows(glyphs.WAVES)
    pod.play.sense("unsteady", given_up=["cable_touch", "cat", "nest", "moved", "placement", "collapse"])
    assert read(pod).headline == "Unsteady table"
    assert read(pod).detail == "The board may miss falls, moves, touches and more."
    pod.wait(3000)
    pod.play.sense("unsteady", given_up=[])
    assert read(pod).corner == "Level 1"


def test_tokyo_highways_questions_and_dialogs_fit():
    pod = ready(highway.Pod())
    pod.play.lay(0, highway.NORTH, 2, span_mm=170)
    assert read(pod).headline == "Not allowed"
    pod.hold("food")
    assert read(pod).title == "Correct the road"
    pod.tap("back")
    pod.play.sense("knocked_down")
    for _ in range(3):
        pod.hold("back")
    assert read(pod).detail == "Player 1 pays in junctions."


def test_the_question_to_a_player_who_seems_stranded_fits():
    pod = ready(highway.Pod())
    highway.seems_stranded(pod.play)
    screen = read(pod)
    assert (screen.title, screen.headline) == ("Player 1", "Cannot build?")
    assert screen.detail == "If you can, build. A junction may let you."


def test_a_game_written_for_the_first_release_still_loads_and_lights(monkeypatch):
    class Face(contract.Face):
        def draw(self, scene, rules):
            scene.glyph(glyphs.TICK, inks.GREEN)

        def hear(self, event):
            return ()

        def notice(self, scene, event):
            return False

    monkeypatch.setitem(sys.modules, "nekoboard.panel.nekojima.ui", None)
    monkeypatch.setitem(sys.modules, "nekoboard.panel.nekojima.face", SimpleNamespace(Face=Face))
    pod = ready(Pod())
    assert look(pod).shows(glyphs.TICK)
    assert "OK+Back" in read(pod).keys


def test_the_manuals_screens_and_the_card_are_up_to_date():
    stale = [path.name for path, text in screen_pages.pages().items() if path.read_text() != text]
    assert not stale, "run: python -m tools.screen_pages"
