"""Chromium, and what a person does in it."""

import os
import re
import shutil

import pytest
from playwright.async_api import Error, expect

PATIENCE_MS = 90_000
TV = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}
# Where on the screen a place on the board is, by the page's own camera.
ON_SCREEN = """async (spot) => {
    const { makeCamera } = await import("/static/parts/camera.js");
    const { now, partsOf } = await import("/static/companion.js");
    const { SQUASH } = await partsOf(now.scene.entry.game);
    document.querySelector(".drawing").scrollIntoView({ block: "end" });
    const [x, y] = makeCamera(now.scene.rig, 15, 1, SQUASH).project(spot);
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
    return [point.x, point.y];
}"""


def executable():
    """The Chromium that NEKOBOARD_CHROMIUM names, or the one on the path, or else Playwright's own."""
    return (
        os.environ.get("NEKOBOARD_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )


async def launch(playwright):
    expect.set_options(timeout=PATIENCE_MS)
    return await playwright.chromium.launch(executable_path=executable())


async def launch_or_skip(playwright):
    """Chromium needs system libraries, which make cannot install. CI can, so there nothing is skipped."""
    try:
        return await launch(playwright)
    except Error as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(
            f"Chromium does not start ({error.message.splitlines()[0]}). Install it, "
            "or run `.venv/bin/playwright install --with-deps chromium`."
        )


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).first.click()


async def hold(page, name):
    """A long press on the virtual pod."""
    await page.get_by_label("Hold", exact=True).check()
    await press(page, name)


async def pick(page, *spots):
    """Places on the board, with a finger on a phone and otherwise with the mouse."""
    for spot in spots:
        point = await page.evaluate(ON_SCREEN, list(spot))
        await (page.touchscreen.tap if is_phone(page.viewport_size) else page.mouse.click)(*point)


def is_phone(viewport):
    return viewport["width"] < 900


async def start_game(page, players, *choices):
    await press(page, "New game")
    for choice in choices:
        await page.get_by_label(choice).check()
    for box in await page.locator(".names input").all():
        await box.clear()
    for place, name in enumerate(players, start=1):
        await page.get_by_label(f"Player {place}").fill(name)
    await page.locator("form .primary").click()
    await expect(page.get_by_role("dialog")).to_be_hidden()


async def hands_off(page):
    await expect(page.locator(".try")).to_have_attribute("aria-busy", "false")


async def fits(page):
    """Nothing makes the page or a dialog scroll sideways."""
    overflows = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.tagName)"
    assert await page.locator("html, dialog").evaluate_all(overflows) == []


async def warns(page, words):
    """That the drawing and the board's belief differ."""
    await expect(page.locator(".warning")).to_contain_text(words)


async def tells(page, words):
    await expect(page.locator(".story ol")).to_contain_text(words)


async def prompts(page, words):
    await expect(page.locator(".prompt")).to_contain_text(words)


async def agree_that_it_fell(page):
    """The board asks if only the newest Denchuu fell, and off the board. Returns whether it did."""
    await prompts(page, re.compile(r"brought it down|Has it fallen\?"))
    if asked := "Has it fallen?" in await page.locator(".prompt").inner_text():
        await press(page, "Yes, it fell")
    return asked
