"""The handout, as Chromium prints it."""

import re

import pytest

from dungeon_tui.play.table.opening import new_table
from tests.browser.conftest import in_chromium
from tests.browser.page import Page
from tests.seats import say

pytestmark = [pytest.mark.asyncio(loop_scope="session"), in_chromium]

PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}


async def test_each_sheet_and_the_card_take_one_page(browser, table_ruleset_info, tmp_path):
    """The PDFs are left in the test's temporary folder."""
    table = new_table(table_ruleset_info, "Thursday night", seed="1")
    say(table, "ready")
    heroes = list(table.snapshot.everyone)
    for hero in heroes:
        say(table, f"give {hero} a brass owl", f"give {hero} 3 candle ends", f"condition {hero} damp until room")
    say(table, "handout sheets")
    page = await Page.at(browser, (tmp_path / "sheets.html").as_uri(), 900, 600)
    assert await page.evaluate("document.querySelectorAll('article').length") == len(heroes) + 2
    for name, paper in PAPERS.items():
        pdf = await page.printed(paper)
        (tmp_path / f"{name}.pdf").write_bytes(pdf)
        # Each article starts a page, so with as many pages as articles, none runs over.
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == len(heroes) + 2, name
    await page.close()
