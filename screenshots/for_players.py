"""Take the pictures of a phone and a printed sheet again: python -m screenshots.for_players. It needs Chromium."""

import asyncio
import os
import tempfile
from pathlib import Path

from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import find_ruleset
from tests.browser.browsers import chromium, running
from tests.browser.page import Page
from tests.seats import say
from tests.terminal import COMMAND

FOLDER = Path(__file__).parent


async def main(folder: Path) -> None:
    os.environ["DUNGEON_TUI_HOME"] = str(folder)
    table = open_table(find_ruleset("crawler"), "Thursday", typed_dice=True, adventure="one-tally-short")
    say(table, "ready")
    first, second, *_ = table.snapshot.everyone
    say(table, f"give {first} a brass owl", f"handout {folder / 'sheets'}", "foe goblin x2", f"hurt {first} 5")
    say(table, f"{second} attack goblin1: 5 4 3")
    async with chromium(folder) as browser:
        sheets = await Page.at(browser, (folder / "sheets.html").as_uri(), 720, 760)
        await sheets.evaluate("document.documentElement.style.overflow = 'hidden'")
        await sheets.screenshot(FOLDER / "handout.png")
        with running([*COMMAND, "watch", "--web", "--port", "0"], folder / "server.log", r"Serving (\S+) ") as link:
            phone = await Page.at(browser, link, 375, 760)
            await phone.evaluate("document.documentElement.style.overflow = 'hidden'")
            await phone.evaluate("document.querySelector('button').click()")
            await phone.screenshot(FOLDER / "phone.png")
    table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
