"""The game's page in a browser's tab, as a visitor uses it."""

import asyncio
import base64
import json
import time

from tests.terminal import PATIENCE

# WebDriver's code points for the keys that type nothing.
KEYS = {
    "backspace": "\ue003",
    "tab": "\ue004",
    "enter": "\ue006",
    "shift": "\ue008",
    "ctrl": "\ue009",
    "escape": "\ue00c",
    "pageup": "\ue00e",
    "pagedown": "\ue00f",
    "left": "\ue012",
    "up": "\ue013",
    "right": "\ue014",
    "down": "\ue015",
    "f1": "\ue031",
    "f2": "\ue032",
    "f5": "\ue035",
}
# The terminal draws on a canvas and textual-serve keeps it private, so it is caught as it is set up, to read its text.
WATCH = """() => {
  Object.defineProperty(Object.prototype, "fitAddon", {
    set(value) {
      Object.defineProperty(this, "fitAddon", { value });
      window.xterm = this.terminal;
    },
  });
  window.keydowns = [];
  addEventListener("keydown", (event) => keydowns.push(event), true);
}"""
SCREEN = """window.xterm
  ? Array.from({ length: xterm.rows }, (_, row) => xterm.buffer.active.getLine(row).translateToString()).join("\\n")
  : ""
"""


class Page:
    def __init__(self, browser, tab):
        self.browser, self._tab = browser, tab

    @classmethod
    async def new(cls, browser):
        tab = (await browser.call("browsingContext.create", type="tab"))["context"]
        await browser.call("script.addPreloadScript", functionDeclaration=WATCH, contexts=[tab])
        await browser.call("browsingContext.setViewport", context=tab, viewport={"width": 900, "height": 560})
        return cls(browser, tab)

    @classmethod
    async def at(cls, browser, url, width, height):
        """Any page, in a window of this size."""
        tab = (await browser.call("browsingContext.create", type="tab"))["context"]
        await browser.call("browsingContext.setViewport", context=tab, viewport={"width": width, "height": height})
        await browser.call("browsingContext.navigate", context=tab, url=url, wait="complete")
        return cls(browser, tab)

    async def close(self):
        await self.browser.call("browsingContext.close", context=self._tab)

    async def visit(self, url):
        await self.browser.call("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        await self.shows("Quick crawl")

    async def reload(self):
        await self.browser.call("browsingContext.reload", context=self._tab, wait="complete")
        await self.shows("Quick crawl")

    async def evaluate(self, expression):
        outcome = await self.browser.call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    async def text(self):
        return await self.evaluate(SCREEN)

    async def until(self, holds):
        """Waits until `holds` is true of the terminal's text, and gives that text."""
        deadline = time.monotonic() + PATIENCE
        while not holds(text := await self.text()):
            assert time.monotonic() < deadline, text
            await asyncio.sleep(0.05)
        return text

    async def shows(self, words):
        return await self.until(lambda text: words in text)

    async def hides(self, words):
        return await self.until(lambda text: words not in text)

    async def becomes_true(self, expression):
        async with asyncio.timeout(PATIENCE):
            while not await self.evaluate(expression):
                await asyncio.sleep(0.05)

    async def press(self, *keys):
        """Each is a character, one of `KEYS`, or several of those held together, as in ctrl+z."""
        actions = []
        for key in keys:
            held = [KEYS.get(part, part) for part in key.split("+")]
            actions += [{"type": "keyDown", "value": one} for one in held]
            actions += [{"type": "keyUp", "value": one} for one in reversed(held)]
        await self._perform({"type": "key", "id": "keyboard", "actions": actions})

    async def press_until(self, key, words):
        deadline = time.monotonic() + PATIENCE
        while words not in (text := await self.text()):
            assert time.monotonic() < deadline, text
            await self.press(*[key] * 10)
            await asyncio.sleep(0.1)

    async def enter(self, line):
        await self.press(*line, "enter")

    async def click(self, x, y):
        move, button = {"type": "pointerMove", "x": x, "y": y}, {"button": 0}
        actions = [move, {"type": "pointerDown"} | button, {"type": "pointerUp"} | button]
        await self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    async def _perform(self, source):
        await self.browser.call("input.performActions", context=self._tab, actions=[source])

    async def keys_left_to_the_browser(self):
        """A browser acts on a key, with its help or its reload, unless the page has prevented that."""
        keys = await self.evaluate("keydowns.filter((event) => !event.defaultPrevented).map((event) => event.key)")
        return set(keys) - {"Control", "Shift"}

    async def paste(self):
        """What the clipboard holds, found by pasting it into a text box."""
        await self.evaluate("(window.box = document.body.appendChild(document.createElement('textarea'))).focus()")
        await self.press("ctrl+v")
        await self.becomes_true("box.value")
        pasted = await self.evaluate("box.value")
        await self.evaluate("box.remove(), xterm.focus()")
        return pasted

    async def downloaded(self, name):
        """The file's text. A browser may make the file empty at first, and then moves the whole download over it."""
        file = self.browser.downloads / name
        await self.until(lambda _: file.exists() and file.stat().st_size)
        text = file.read_text("utf-8")
        file.unlink()
        return text

    async def printed(self, paper):
        """The page as a PDF, on paper of this width and height in centimetres."""
        size = dict(zip(("width", "height"), paper, strict=True))
        pdf = await self.browser.call("browsingContext.print", context=self._tab, page=size)
        return base64.b64decode(pdf["data"])

    async def screenshot(self, path):
        await self.browser.call("browsingContext.activate", context=self._tab)
        picture = await self.browser.call("browsingContext.captureScreenshot", context=self._tab)
        path.write_bytes(base64.b64decode(picture["data"]))
