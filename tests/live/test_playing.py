"""A person at the page, with the real firmware, the simulated sensors and the radio behind it."""

import re

import pytest
from playwright.async_api import expect
from yarl import URL

from nekoboard_host.archive import Game
from nekoboard_host.link import Target, pair
from nekoboard_host.live.options import Page
from nekoboard_host.live.run import run_companion
from nekoboard_host.sim.games.nekojima.hands import Hands
from nekoboard_host.sim.playground import Playground
from nekoboard_host.sim.radio import Radio
from nekoboard_host.sim.simulation import Simulation
from tests.archive.sample_games import archived, built, delivered
from tests.live.browser import PHONE, agree_that_it_fell, pick, press, prompts, tells
from tests.live.serving import in_the_background, printed_address, without_a_board

SPEED = 5
NAME = "<b>猫</b>"


@pytest.fixture
def playground(tmp_path):
    hands = Hands(seed=1)
    with Simulation(hands.table, hands.pieces, tmp_path / "flash", seed=1) as simulation:
        yield Playground(simulation, hands)


async def test_a_game_of_skyscrapers_by_hand(playground, visit, tmp_path, capsys):
    async with in_the_background(playground.run(tmp_path / "db", Page(0, playground=playground), SPEED)):
        page = await visit(await printed_address(capsys))
        await prompts(page, "Stand a Denchuu")
        await page.keyboard.press("n")
        await page.get_by_label("Player 1").fill(NAME)
        await page.get_by_label("Against each other").check()
        await page.get_by_label("Skyscrapers").check()
        await press(page, "Start")
        await expect(page.locator(".problem")).to_contain_text("needs at least two players")
        await page.get_by_label("Player 2").fill("O'Neil")
        await page.keyboard.press("Enter")
        await prompts(page, NAME)

        # The noise differs from run to run, so no move is a close call: each pole has a plate to itself.
        await page.get_by_label("Pink").check()
        await pick(page, (110, 40), (60, -70))
        await tells(page, f"{NAME} stands a pink Denchuu in")
        await page.get_by_label("Blue").check()
        await pick(page, (35, 105), (-70, 90))
        await tells(page, "O'Neil stands a blue Denchuu in")
        await page.get_by_label("White").check()
        await pick(page, (30, 25), (-95, -70))
        await tells(page, f"Violation by {NAME} in Food")
        await expect(page.locator(".districts .food b")).to_have_text("3/2")
        await expect(page.locator('.lamps .lit[fill="rgb(255 40 40)"]').first).to_be_attached()

        await press(page, "Lift the last")
        await prompts(page, f"{NAME} Stand a Denchuu")
        await page.locator('.tower[data-spot^="[110"] .cap').click()
        await pick(page, (-40, 30))
        await tells(page, re.compile(rf"{NAME} stands a white Denchuu in .*Food \(level 2\)"))
        await expect(page.locator(".districts .food b")).to_have_text("2/2")

        await press(page, "Touch a cord")
        await tells(page, "Foul: a hand on a cord")
        await page.keyboard.press("u")
        await expect(page.locator(".story s").first).to_have_text("Foul: a hand on a cord.")

        await press(page, "Topple it")
        await agree_that_it_fell(page)
        await tells(page, "brought it down")
        await page.keyboard.press("w")
        await expect(page.get_by_role("dialog")).to_contain_text("plate lost its load first")
        await expect(page.locator("figure polyline")).to_have_count(8)
        await page.keyboard.press("Escape")

        await page.get_by_role("link", name="History").click()
        await page.get_by_role("link", name=f"Skyscrapers {NAME}").click()
        await prompts(page, "brought it down")
        await page.get_by_label("Step").fill("1")
        await expect(page.locator(".pole")).to_have_count(2)
        await press(page, "Next")
        await expect(page.locator(".pole")).to_have_count(4)
        await press(page, "Next")
        await expect(page.locator(".pole")).to_have_count(6)
        await expect(page.locator(".district.at-fault")).to_have_text("Food")
        assert await page.locator("b", has_text="猫").count() == 0


async def test_two_pages_catch_up_after_a_reload_a_reboot_and_a_restart(playground, visit, tmp_path, capsys):
    simulation = playground.simulation

    def companion(port):
        page = Page(port, playground=playground)
        return in_the_background(run_companion(air.target, tmp_path / "db", page, patient=True))

    async def both_tell(words):
        for page in (laptop, phone):
            await tells(page, words)
        await expect(phone.locator(".story ol")).to_have_text(
            await laptop.locator(".story ol").text_content()
        )

    async with Radio() as air:
        await simulation.go_on_air(air)
        async with in_the_background(simulation.run(SPEED)):
            await pair(Target(port=simulation.board.open_serial()))
            async with companion(0):
                address = await printed_address(capsys)
                laptop, phone = await visit(address), await visit(address, PHONE)
                await tells(laptop, "Classic")
                await laptop.get_by_role("application").focus()
                for key in ["ArrowUp"] * 5 + ["Enter"] + ["ArrowLeft"] * 5 + ["ArrowDown"] * 10 + ["Enter"]:
                    await laptop.keyboard.press(key)
                await phone.reload()
                await both_tell("A blue Denchuu stands in")
                assert await phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

                await press(phone, "Pull the plug")
                await expect(laptop.locator("#health")).to_have_text("The board is away")
                await expect(laptop.get_by_role("button", name="Undo")).to_be_disabled()
                await press(laptop, "Plug it in")
                await both_tell("The board has restarted")

            await expect(laptop.locator("#health")).to_contain_text("No companion")
            playground.act({"do": "hang_cat"})
            async with companion(URL(address).port):
                await both_tell("A cat hangs")
                await expect(phone.locator(".cat")).to_have_count(1)
                await expect(phone.locator("#health")).to_contain_text("is connected")


async def test_the_players_answer_overrule_and_correct(playground, visit, tmp_path, capsys):
    async with in_the_background(playground.run(tmp_path / "db", Page(0, playground=playground), SPEED)):
        page = await visit(await printed_address(capsys))
        await prompts(page, "Stand a Denchuu")
        await press(page, "New game")
        await page.get_by_label("Checks the dice").check()
        await press(page, "Start")
        await press(page, "Food + Culture")
        await prompts(page, "In Food and Culture")
        await pick(page, (70, 70), (-70, 70))
        await prompts(page, "not in the districts that were rolled")
        await page.keyboard.press("o")
        await tells(page, "The players overrule the board")
        await press(page, "More…")
        await press(page, "Correct the last Denchuu")
        await expect(page.get_by_label("District")).to_have_count(2)
        await press(page, "Tell the board")
        await tells(page, "Corrected: the Denchuu stands in")
        await press(page, "More…")
        await press(page, "Abandon the game…")
        await press(page, "End the game")
        await prompts(page, "Abandoned")


async def test_a_provisional_level_is_marked_and_a_game_that_cannot_be_drawn_says_so(visit, tmp_path, caplog):
    play = built(4, fall=False)
    async with without_a_board(archived(tmp_path / "db", (play, []))) as companion:
        companion.game = await companion.writer.patiently(lambda archive: archive.game(1))
        page = await visit(companion.page_address)
        await expect(page.locator(".counter .medal")).to_have_text("Level0→1")
        await expect(page.locator(".cubes .coming")).to_have_count(1)
        play.journal.append({"type": "undone"})
        companion.game = Game(companion.game.entry, delivered(play))
        await expect(page.locator(".notice")).to_contain_text("This game cannot be drawn")
    caplog.clear()
