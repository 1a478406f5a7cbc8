"""The built site in Chromium, with the real firmware, the simulated sensors and the radio behind it."""

import zipfile

import pytest
from playwright.async_api import expect

from nekoboard_host.archive.merging import import_file
from tests.demo.test_recording import calls_in, replayed
from tests.live.browser import agree_that_it_fell, fits, press, prompts, start_game, tells
from tests.live.serving import in_the_background
from tests.site.table import open_table
from tests.site.visiting import downloaded, events_in, health_is, open_menu, open_tab, stored_events

pytestmark = pytest.mark.timeout(600)

NAME = "<b>猫</b>"
NOTE_REQUESTS = """
window.requested = [];
for (const [owner, name] of [[navigator.wakeLock, "request"], [navigator.storage, "persist"]]) {
    if (!owner) continue; // in a blank tab
    const real = owner[name];
    owner[name] = function (...given) { requested.push(given[0] ?? name); return real.apply(this, given); };
}
"""


@pytest.fixture
async def table(host, tmp_path):
    async with open_table(host, tmp_path) as table:
        yield table


async def test_an_evening_with_only_phones(host, table, new_phone, nekoboard, tmp_path):
    phone = await new_phone()
    await phone.add_init_script(NOTE_REQUESTS)
    page = await open_tab(phone, host.address)
    await health_is(page, "Not connected")
    await fits(page)
    async with in_the_background(table.run(phone)):
        await pair(page, table)
        assert await page.evaluate("requested") == ["persist", "screen"]
        await play(page, table)
        await open_menu(page)
        capture = await downloaded(page, "Save a capture", tmp_path)
        games = await downloaded(page, "Save the games to a file", tmp_path)
        await expect(page.get_by_role("dialog")).to_contain_text("It works offline")
        await page.keyboard.press("Escape")

        table.simulation.antenna.drop()
        await open_menu(page)
        await expect(page.get_by_role("dialog")).to_contain_text("is back")
        await health_is(page, "is connected")

        # With no network, a second tab takes over. It has the game and the key.
        host.online = False
        second = await open_tab(phone, host.address)
        await expect(page.get_by_role("button", name="Use it here")).to_be_visible()
        await tells(second, "brought it down")
        await press(second, "Connect")
        await health_is(second, "is connected")
        await second.get_by_role("link", name="Records").click()
        await expect(second.locator("main")).to_contain_text("O'Neil")
    assert await stored_events(second, tmp_path) == table.journal()

    import_file(tmp_path / "laptop.sqlite", games, games.name)
    assert events_in(tmp_path / "laptop.sqlite") == table.journal()
    with zipfile.ZipFile(capture) as files:
        files.extractall(tmp_path)
    parts = [tmp_path / capture.stem, *sorted((tmp_path / capture.stem).glob("part-*"))]
    calls = [call for part in parts for call in calls_in(replayed(nekoboard, part))]
    assert calls == calls_in(table.journal())

    host.online = True
    await on_an_iphone(await open_tab(await new_phone(bluetooth=False), host.address), games)


async def pair(page, table):
    await press(page, "Connect")
    await expect(page.get_by_role("dialog")).to_contain_text("press the Culture button")
    await table.allow_pairing()
    await health_is(page, "is connected")
    await expect(page.get_by_role("dialog")).to_be_hidden()


async def play(page, table):
    await start_game(page, [NAME, "O'Neil"], "Against each other", "Skyscrapers")
    await prompts(page, f"{NAME} Stand a Denchuu")
    await open_menu(page)
    await expect(page.get_by_role("dialog")).to_contain_text("Save a capture")
    await page.keyboard.press("Escape")
    for color, told in (
        ("pink", f"{NAME} stands a pink Denchuu in"),
        ("blue", "O'Neil stands a blue Denchuu in"),
        ("white", f"Violation by {NAME} in Food"),
    ):
        table.place(color)
        await tells(page, told)
    table.do("lift")
    await prompts(page, f"{NAME} Stand a Denchuu")
    table.do("touch_cord")
    await tells(page, "a hand on a cord")
    await press(page, "Undo")
    await expect(page.locator(".story s").first).to_contain_text("a hand on a cord")
    table.do("topple")
    await agree_that_it_fell(page)
    await tells(page, "brought it down")
    await page.keyboard.press("w")
    await expect(page.locator("figure polyline")).to_have_count(8)
    await page.keyboard.press("Escape")


async def on_an_iphone(page, games):
    await expect(page.locator("main")).to_contain_text("On an iPhone or iPad neither Safari nor Chrome can")
    await press(page, "Watch Tokyo Highway")
    await tells(page, "Road 1")
    await press(page, "Stop")
    await press(page, "Watch Nekojima")
    await tells(page, "Tabby stands a")
    await press(page, "Stop")
    await health_is(page, "No Web Bluetooth")
    await page.evaluate("location.hash = '#records/corrections'")
    await page.locator("input[type=file]").set_input_files(games)
    await expect(page.get_by_role("dialog")).to_contain_text("Added 1 new game")
    await page.keyboard.press("Escape")
    await page.get_by_role("link", name="History").click()
    await expect(page.get_by_role("link", name=f"Skyscrapers {NAME}")).to_have_count(1)
    await expect(page.locator("main")).not_to_contain_text("Tabby")
