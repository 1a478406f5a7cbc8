"""Nekojima on small phones, played with a family's mistakes, through the real firmware."""

import re

import pytest
from playwright.async_api import expect

from tests.live.browser import (
    SMALL_PHONE,
    agree_that_it_fell,
    fits,
    hands_off,
    hold,
    pick,
    press,
    prompts,
    start_game,
    tells,
    warns,
)

pytestmark = pytest.mark.timeout(400)

PLAYERS = ["Mei", "Ren", "Aki"]
# Each pole has a plate to itself, so that no call is close whatever the noise.
MOVES = [((110, 40), (60, -70)), ((35, 105), (-70, 90)), ((-40, 30), (-95, -70))]
# Presses a button the moment that the page shows some words, faster than a person could have read them.
PRESS_ON_SEEING = """([words, label]) => new MutationObserver((_, observer) => {
    if (!document.querySelector(".pinned").textContent.includes(words)) return;
    observer.disconnect();
    [...document.querySelectorAll("button")].find((button) => button.textContent === label).click();
}).observe(document.body, { childList: true, subtree: true })"""
COMMAND = "(command) => fetch('/api/command', { method: 'POST', body: JSON.stringify(command) })"
COUNT_NOTES = """() => {
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        notes.push(this.frequency.value);
        start.call(this, at);
    };
}"""


async def stand(page, move, player):
    await prompts(page, f"{player} Stand a Denchuu")
    await hands_off(page)
    await pick(page, *MOVES[move])
    await expect(page.locator(".story li:not(.undone)", has_text="stands a")).to_have_count(move + 1)


async def in_view(page, words):
    """Even when scrolled to the foot of the page."""
    await page.evaluate("scrollTo(0, document.body.scrollHeight)")
    await expect(page.locator(".pinned")).to_contain_text(words)
    await expect(page.locator(".news")).to_be_in_viewport(ratio=1)


async def more(page, label):
    await press(page, "More…")
    await press(page, label)


async def test_two_phones_undo_correct_and_report(virtual_board, visit):
    address = await virtual_board()
    mei, ren = await visit(address, SMALL_PHONE), await visit(address, SMALL_PHONE)
    await prompts(mei, "Stand a Denchuu")

    # A refused form says why, in view.
    await press(mei, "New game")
    await mei.get_by_label("Against each other").check()
    await press(mei, "Start")
    await expect(mei.locator(".problem")).to_contain_text("needs at least two players")
    await expect(mei.locator(".problem")).to_be_in_viewport(ratio=1)
    await fits(mei)
    await press(mei, "Close")
    await start_game(mei, PLAYERS, "Against each other", "Expert")
    await stand(mei, 0, "Mei")

    # A form that was opened before the next move does not correct that move.
    await more(ren, "Correct the last Denchuu")
    await stand(mei, 1, "Ren")
    await press(ren, "Tell the board")
    await expect(ren.locator(".problem")).to_contain_text("Too late")
    await press(ren, "Close")

    # Both undo. The second has just been shown the first's undo, but cannot have noticed it.
    await ren.evaluate(PRESS_ON_SEEING, ["Undone", "Undo"])
    await press(mei, "Undo")
    await expect(ren.locator("#toast")).to_have_text("Too late: something was undone meanwhile. Look again.")
    await expect(ren.locator("#toast")).to_be_in_viewport(ratio=1)
    await expect(ren.locator(".story s", has_text="stands a")).to_have_count(1)
    await warns(mei, "The board does not count the Denchuu in Food and Residence.")
    await press(mei, "Redo")
    await prompts(mei, "Aki Stand a Denchuu")
    await expect(mei.locator(".warning")).to_be_empty()

    # Two questions wait, and both phones answer the first.
    for rule in ("F5", "F2"):  # the newer is put first
        await mei.evaluate(COMMAND, {"type": "report_foul", "rule": rule, "sure": False})
    await tells(ren, "was that a short circuit?")
    await prompts(ren, "An earlier Denchuu moved")
    await ren.evaluate(PRESS_ON_SEEING, ["A short circuit", "No foul"])
    await press(mei, "No foul")
    await expect(ren.locator("#toast")).to_have_text(
        "Too late: the question was settled meanwhile. Look again."
    )
    await prompts(mei, "A short circuit")
    await press(mei, "No foul")
    await prompts(mei, "Aki Stand a Denchuu")

    # Reporting a foul asks whose, and does nothing until that is said.
    await more(mei, "Report a foul…")
    await expect(mei.get_by_role("dialog")).to_contain_text("In Expert, that player is out.")
    await press(mei, "Call the foul")
    await expect(mei.get_by_role("dialog")).to_be_visible()
    await mei.get_by_role("dialog").get_by_label("Mei").check()
    await press(mei, "Call the foul")
    await in_view(ren, "Foul by Mei")
    await expect(ren.locator(".seats .lost")).to_have_text(["Meiout"])
    await press(mei, "Undo")
    await in_view(ren, "Undone: Foul by Mei")

    await more(mei, "Report a fall…")
    await mei.get_by_role("dialog").get_by_label("Aki").check()
    await press(mei, "End the game")
    await prompts(ren, "Aki brought it down")
    await fits(ren)


async def test_a_fall_is_explained_blamed_on_another_undone_and_stood_up_again(virtual_board, visit):
    page = await visit(await virtual_board(), SMALL_PHONE)
    await prompts(page, "Stand a Denchuu")
    await start_game(page, PLAYERS, "Against each other")
    await page.evaluate(COUNT_NOTES)
    await stand(page, 0, "Mei")
    assert 1568 in await page.evaluate("notes.splice(0)")
    await press(page, "Mute")
    await stand(page, 1, "Ren")
    assert await page.evaluate("notes") == []

    await press(page, "Hang a cat")
    await tells(page, "A cat hangs")
    await page.keyboard.press("w")
    why = page.get_by_role("dialog")
    await expect(why).to_contain_text(re.compile(r"It was the blue cord between.*It weighs [\d.]+\sg"))
    await fits(page)
    await press(page, "Close")

    await press(page, "Topple it")
    asked = await agree_that_it_fell(page)
    await prompts(page, "Ren brought it down")
    await page.keyboard.press("w")
    await expect(why).to_contain_text(re.compile(r"Ren is blamed: nothing new .* \(rule\sE3\)"))
    await expect(why).to_contain_text("Plate by plate")
    await press(page, "Close")
    await press(page, "It was someone else…")
    await page.get_by_role("dialog").get_by_label("Aki").check()
    await press(page, "Name the loser")
    await prompts(page, "Aki brought it down")

    await press(page, "Undo")
    await prompts(page, "Ren brought it down")
    await press(page, "Undo")
    if asked:
        await press(page, "No, it stands")
    await prompts(page, "The table is not as it was")
    await warns(page, "The board believes that nothing has fallen.")
    await press(page, "Stand it up again")
    await stand(page, 2, "Aki")
    await expect(page.locator(".pole")).to_have_count(6)
    await expect(page.locator(".warning")).to_be_empty()


async def test_the_page_shows_the_way_back_whenever_the_table_differs(virtual_board, visit):
    page = await visit(await virtual_board(), SMALL_PHONE)
    await prompts(page, "Stand a Denchuu")
    await start_game(page, PLAYERS, "Against each other")
    await stand(page, 0, "Mei")

    await press(page, "Press Back")
    await prompts(page, re.compile(r"What was undone still stands.*g too much in Food"))
    await expect(page.locator(".district.in-doubt")).to_have_text(["Food", "Attraction"])
    await expect(page.get_by_role("button", name="Redo it")).to_be_in_viewport(ratio=1)
    await press(page, "Redo it")
    await prompts(page, "Ren Stand a Denchuu")

    await press(page, "Pull the plug")
    await expect(page.get_by_role("button", name="Plug it in")).to_be_visible()  # the page has moved by then
    await hands_off(page)
    await pick(page, *MOVES[1])
    await expect(page.locator(".pole")).to_have_count(4)
    await press(page, "Plug it in")
    await prompts(page, "A piece is not counted")
    await press(page, "Count it")
    await prompts(page, "Aki Stand a Denchuu")
    await expect(page.locator(".warning")).to_be_empty()

    await press(page, "Touch a cord")
    await in_view(page, "a hand on a cord")

    await start_game(page, PLAYERS[:2])
    await prompts(page, "Clear the board")
    await press(page, "Clear the board")

    # A Denchuu beside one that the board has lost count of is asked about, and the answer may be no.
    await stand(page, 0, "Mei")
    await press(page, "Undo")
    await prompts(page, "What was undone still stands")
    await hands_off(page)
    await pick(page, *MOVES[1])
    await prompts(page, "Is that where it stands?")
    await press(page, "No, correct it…")
    await expect(page.get_by_role("dialog", name="Correct the last Denchuu")).to_be_visible()
    await press(page, "Close")

    await page.get_by_role("link", name="History").click()
    await page.get_by_role("link", name="Aki").click()
    await page.get_by_role("button", name=re.compile("Why: .* hand touches")).click()
    await expect(page.get_by_role("dialog")).to_contain_text(
        re.compile(r"cord between.*g at its peak.*raised the strips")
    )


async def test_the_pod_the_dice_the_keys_and_the_chime(virtual_board, visit):
    page = await visit(await virtual_board())
    await prompts(page, "Stand a Denchuu")
    await expect(page.locator(".screen canvas")).to_contain_text("Stand")
    await hold(page, "OK + Back")
    await prompts(page, "The pod's menu is open")
    await expect(page.locator(".pod-keys")).to_contain_text("Pair a computer")
    await press(page, "Press OK")
    await prompts(page, "A game is being set up on the pod")
    await expect(page.locator(".pod-keys")).to_contain_text("It rolls and draws for you.")
    await press(page, "Press Back")
    await prompts(page, "Stand a Denchuu")

    await start_game(page, PLAYERS[:2], "Checks the dice")
    await prompts(page, "Mei Roll the dice")
    answer = page.get_by_role("button", name="Food + Culture")
    await page.get_by_label("White").check()  # which keeps the focus
    await page.keyboard.press(await answer.get_attribute("data-key"))
    await prompts(page, "Mei Stand a Denchuu")
    for district in ("Food", "Culture"):
        await expect(page.get_by_role("img", name=f"Die: {district}")).to_be_visible()

    await pick(page, (70, 70), (-70, 70))
    await prompts(page, "not in the districts that were rolled (Food and Culture)")
    await press(page, "Lift the last")
    await prompts(page, "Mei Stand a Denchuu")
    await page.get_by_label("Pink").check()
    await press(page, "Stand one for me")
    await expect(page.locator(".pole.pink")).to_have_count(2)
    await tells(page, "Mei stands a pink Denchuu")

    await press(page, "Pull the plug")
    await expect(page.locator("#health")).to_have_text("The board is away")
    await prompts(page, "switch it on and wait for the chime")
    await press(page, "Plug it in")
    await tells(page, "The board has restarted")
    await prompts(page, "Ren Roll the dice")
