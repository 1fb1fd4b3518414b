"""How soon a line reaches eight phones: python -m tests.benchmarks.players_page

The phones are tabs of Chromium on this computer. A delay runs from just before the line is entered until the last of
them has it in its page.
"""

import asyncio
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from dungeon_tui.play.table.opening import open_table
from tests.benchmarks.watching import ENTRIES, prepare
from tests.browser.browsers import chromium, running
from tests.browser.page import Page
from tests.seats import say
from tests.terminal import COMMAND

PHONES, LINES = 8, 20
NOTE_THE_TIME = "new MutationObserver(() => window.changed = Date.now()).observe(byId('log'), { childList: true })"


async def delays_at(name, browser, folder):
    command = [*COMMAND, "watch", name, "--web", "--port", "0"]
    with running(command, folder / "server.log", r"Serving (\S+) ") as link, closing(open_table(None, name)) as table:
        pages = [await Page.at(browser, link, 360, 740) for _ in range(PHONES)]
        for page in pages:
            await page.evaluate(NOTE_THE_TIME)
        delays = []
        for number in range(LINES):
            sent = time.time()
            say(table, f"note mark{number}x")
            await asyncio.sleep(0.5 + number / 100)  # Lines must not keep in step with the server's polling.
            for page in pages:
                await page.becomes_true(f"byId('log').textContent.includes('mark{number}x')")
            delays.append(max([await page.evaluate("changed") for page in pages]) / 1000 - sent)
        for page in pages:
            await page.close()
    return delays


async def main(folder):
    os.environ["DUNGEON_TUI_HOME"] = str(folder)
    async with chromium(folder) as browser:
        for name in ("new", "long"):
            prepare(name, ENTRIES[name])
            delays = await delays_at(name, browser, folder)
            print(f"{name}: a line is on every phone in {median(delays):.2f} s, at worst {max(delays):.2f} (aim: 0.5)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
