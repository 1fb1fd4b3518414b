"""Playing the full-screen game in tests, without a terminal."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.css import stylesheet
from textual.css.parse import parse
from textual.keys import _character_to_key  # Textual has no public way to name a character's key.

from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.app import DungeonApp
from tests.terminal import PATIENCE

SMALL, LARGE = (80, 24), (140, 40)
_PARSED = {}


def _parse_once(*source, variable_tokens, **options):
    """Textual keeps the styles that it has parsed only for the life of one app, and the tests start hundreds."""
    key = *source, *options.items(), *((name, *tokens) for name, tokens in variable_tokens.items())
    if key not in _PARSED:
        _PARSED[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
    return _PARSED[key]


stylesheet.parse = _parse_once


def key_event(key):
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def session(self):
        return self.app.session

    @property
    def on(self):
        return type(self.app.screen).__name__

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()  # Textual's only public screenshot is an SVG.

    @property
    def text(self):
        """What is on the screen."""
        return "\n".join(strip.text for strip in self.strips)

    def column_text(self, ruleset_info):
        """What side by side shows in this ruleset's column."""
        pane = self.app.screen.view.query(".column")[RULESETS.index(ruleset_info)]
        return " ".join(line.plain for line in pane.draw(*pane.size))

    async def press(self, *keys):
        """Much faster than the pilot's own, which waits for the processor to fall idle after each key."""
        for key in keys:
            self.app.post_message(key_event(key).set_sender(self.app))
            await self.pilot.pause(0)
        for _ in range(3):
            await self.pilot.pause(0)
        return self

    async def wait(self, is_done):
        async with asyncio.timeout(PATIENCE):
            while not is_done():
                await self.pilot.pause(0.05)

    async def until(self, words):
        await self.wait(lambda: words in self.text)

    async def type(self, text):
        await self.press(*text)


@asynccontextmanager
async def playing(session=None, size=SMALL, comparison=None):
    async with DungeonApp(session, comparison).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
