"""`dungeon-tui watch --web` in a browser at a phone's size. Pictures are left in each test's temporary folder."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest

from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import find_ruleset
from tests.browser.conftest import in_chromium
from tests.browser.page import Page
from tests.seats import BRAM, GROK, ILSE, say
from tests.terminal import COMMAND, PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = 360, 740
NAMES = "<img src onerror>", "{{x}}", "Zoë 龍", "W" * 24
FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
MY_NAME = "document.querySelector('.mine:not([hidden]) h2')?.textContent"


@contextmanager
def watching(*flags):
    """Gives the link. At the end, Ctrl+C must stop the server without a word, whoever is still looking."""
    command = [*COMMAND, "watch", "night", "--web", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            found = re.match(r"Serving (\S+) to this computer only", server.stdout.readline())
            assert found, server.stderr.read()
            yield found[1]
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=PATIENCE)[1], server.returncode) == ("", 0)
        finally:
            server.kill()


async def says(page, region, words, *, still=True):
    shown = f"document.getElementById('{region}').innerText.includes({json.dumps(words)})"
    await page.becomes_true(shown if still else f"!{shown}")


async def pick(page, name):
    await page.evaluate(
        f"(list => (list.value = {json.dumps(name)}, list.dispatchEvent(new Event('change', {{ bubbles: true }}))))"
        "(document.querySelector('select'))"
    )


@in_chromium
async def test_eight_viewers_follow_a_fight_an_undo_and_the_table_reopening(browser, tmp_path):
    table = open_table(find_ruleset("crawler"), "night", typed_dice=True)
    say(table, BRAM, ILSE, "room", "stage Lurker", "secret the butler")
    with watching("--host", "127.0.0.1", "--port", "0") as link:
        assert re.fullmatch(r"http://127.0.0.1:\d+/[\w-]{22}/", link)
        pages = [await Page.at(browser, link, *PHONE) for _ in range(8)]
        for page, name in zip(pages, ["Bram", "Ilse"] * 4, strict=True):
            await pick(page, name)
        say(table, GROK, "Bram attack Grok: 6 6 12")
        for page, name in zip(pages, ["Bram", "Ilse"] * 4, strict=True):
            await says(page, "dice", "12")
            await says(page, "foes", "unhurt", still=False)
            await says(page, "turn", "Your turn", still=name == "Ilse")
            await says(page, "sheet", "Fire Ball", still=name == "Ilse")
            assert not re.search("Lurker|butler", await page.evaluate("document.body.innerHTML"))
        await pages[-1].screenshot(tmp_path / "phone.png")
        await pages.pop(0).close()
        say(table, "undo")
        for page in pages:
            await says(page, "foes", "unhurt")
        table.close()
        table = open_table(None, "night")
        say(table, "note the week after")
        for page in pages:
            await says(page, "log", "the week after")
        fetched = await pages[0].evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
        assert fetched
        assert all(address.startswith(link) for address in fetched)
    table.close()

    await says(pages[0], "connection", "Out of touch")
    for page in pages[1:]:
        await page.close()
    with watching("--host", "127.0.0.1", "--port", re.search(r":(\d+)/", link)[1]):
        await says(pages[0], "connection", "This link has expired")
    await pages[0].close()


async def test_a_hero_is_remembered_and_the_page_outlasts_its_server(browser):
    table = open_table(find_ruleset("five-minute"), "night")
    say(table, "ready")
    with watching("--port", "0") as link:
        first = await Page.at(browser, link, *PHONE)
        await first.becomes_true("'vitals' in drawn")
        box = await first.evaluate("document.querySelector('button[value=Mira]').getBoundingClientRect()")
        await first.click(int(box["x"] + 9), int(box["y"] + 9))
        assert await first.evaluate(MY_NAME) == "Mira"
        page = await Page.at(browser, link, *PHONE)
        await first.close()
        assert await page.evaluate(MY_NAME) == "Mira"
    await says(page, "connection", "Out of touch")
    say(table, "note while you were away")
    with watching("--port", re.search(r":(\d+)/", link)[1]):
        await says(page, "log", "while you were away")
        assert await page.evaluate("document.getElementById('connection').hidden")
    await page.close()
    table.close()


@in_chromium
async def test_any_text_stays_text_and_fits_a_phone(browser, table_ruleset_info, tmp_path):
    table = open_table(table_ruleset_info, "night", adventure="one-tally-short")
    say(table, *(f'hero "{name}"' for name in NAMES), 'foe "<b>Grok</b>"', f"note {'long' * 60}")
    say(table, "note <img src=x onerror=f()>")
    say(table, f'give "{NAMES[0]}" <script>f()</script>', f'condition "{NAMES[0]}" {"m" * 60}')
    with watching("--port", "0") as link:
        page = await Page.at(browser, link, *PHONE)
        await page.becomes_true("'vitals' in drawn")
        for name in reversed(NAMES):
            await pick(page, name)
            assert await page.evaluate(MY_NAME) == name
            assert await page.evaluate(FITS)
        await says(page, "sheet", "<script>f()</script>")
        await says(page, "foes", "<b>Grok</b>")
        assert await page.evaluate("document.querySelectorAll('body img, body script').length") == 0
        assert await page.evaluate("document.querySelector('#map svg .here').getBBox().width") > 0
        await page.screenshot(tmp_path / "phone.png")
        await page.close()
    table.close()
