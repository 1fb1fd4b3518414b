"""`dungeon-tui serve` in real browsers. Plain `pytest` leaves this folder out, and `.ci/browser` runs it."""

import re
import tomllib

import pytest

from dungeon_tui.ui.keys import COMMANDS

pytestmark = pytest.mark.asyncio(loop_scope="session")
on_both_sites = pytest.mark.parametrize("site", ["localhost", "plain-http"])

DIALOG_IS_OPEN = "document.querySelector('dialog').open"


async def seat_a_party(page):
    await page.press("3")
    await page.shows("Type a line")
    await page.enter("hero Wren mage")
    await page.shows("Wren Mage")


async def test_a_crawl_goes_on_after_a_reload_with_a_key_rebound_to_the_browser_s_own(page):
    await page.press("s")
    await page.shows("Keys…")
    await page.press("up", "enter")
    await page.shows(COMMANDS["hero"].label)
    await page.press(*["down"] * list(COMMANDS).index("help"), "enter")
    await page.shows("Press its key")
    await page.press("f5")
    await page.hides("Press its key")

    await page.reload()
    await page.press("1")
    await page.shows("Which way?")
    await page.press("enter")
    place = re.search(r".* 1 of 7", await page.shows(" 1 of 7"))[0]

    await page.reload()
    await page.press("enter")
    await page.shows(place)
    for key in ("f5", "f1"):
        await page.press(key)
        await page.shows("─ Help ─")
        await page.press("escape")
        await page.hides("─ Help ─")
    assert await page.keys_left_to_the_browser() == set()


async def test_the_table_s_keys_reach_the_game_and_not_the_browser(page):
    await seat_a_party(page)
    await page.click(2, await page.evaluate("innerHeight") - 1)  # below the last row, where the focus could be lost
    await page.evaluate("keydowns.length = 0")
    await page.press("ctrl+z")
    await page.hides("Wren Mage")
    await page.press("ctrl+y")
    await page.shows("Wren Mage")
    await page.press("f2")
    await page.shows("dice: typed")
    for key, words in (("f1", "WHO VERB"), ("pageup", "scroll"), ("tab", "Esc to type")):
        await page.press(key)
        await page.shows(words)
        await page.press("escape")
        await page.hides(words)
    await page.press("pagedown", "left", "right", "up", "down", "backspace", "shift+tab", "ctrl+c")
    await page.becomes_true("document.activeElement.id === 'again'")
    assert await page.keys_left_to_the_browser() == set()


@on_both_sites
async def test_the_table_s_files_are_downloads(page, home):
    await seat_a_party(page)
    await page.enter("export night 1")
    log = await page.downloaded("night 1.md")
    assert "Wren" in log
    assert log == next(home.rglob("night 1.md")).read_text("utf-8")
    await page.shows("Sent night 1.md to your browser")

    await page.enter("save équipe")
    party = tomllib.loads(await page.downloaded("équipe.toml"))
    assert [hero["name"] for hero in party["heroes"]] == ["Wren"]
    await page.shows("Sent équipe.toml to your browser")

    await page.enter("handout sheets")
    assert "<h1>Wren</h1>" in await page.downloaded("sheets.html")


@on_both_sites
async def test_a_crawl_is_played_to_its_end_and_its_result_copied(page, site):
    assert await page.evaluate("isSecureContext") == (site == "localhost")
    await page.press("1")
    await page.shows("Which way?")
    await page.press_until("enter", "Copy result")
    await page.press("c")
    sheet = await page.shows("Sent to the clipboard")
    assert "printed" not in sheet
    assert not await page.evaluate(DIALOG_IS_OPEN)
    copied = await page.paste()
    title, outcome, *relics, command = copied.splitlines()
    assert len(relics) <= 1  # The seed is left to chance, so the party may have fallen before it found any.
    assert title.startswith("dungeon-tui · Five-Minute Party · ")
    assert re.match("[■×□]{7} (Victory|Defeat)", outcome)
    assert re.fullmatch(r"dungeon-tui play --rules five-minute --seed \S+ --quick", command)
    assert title in sheet
    assert command in sheet

    # A browser that refuses to copy, as they do when no key was pressed lately.
    await page.evaluate("void (document.execCommand = () => false)")
    await page.press("escape")
    await page.hides("Sent to the clipboard")
    await page.press("c")
    await page.becomes_true(DIALOG_IS_OPEN)
    selected = "(box => box.value.slice(box.selectionStart, box.selectionEnd))(document.activeElement)"
    assert await page.evaluate(selected) == copied
    await page.press("escape")
    await page.becomes_true(f"!{DIALOG_IS_OPEN}")
    await page.shows("Sent to the clipboard")
    await page.press("escape")
    await page.hides("Sent to the clipboard")
