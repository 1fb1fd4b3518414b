import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from dungeon_tui.ui.app import DungeonApp
from tests.terminal import PATIENCE

SMALL, LARGE = (80, 24), (140, 40)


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
    def text(self):
        """What is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """Much faster than the pilot's own, which waits for the processor to fall idle after each key."""
        for key in keys:
            event = events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)
            event.set_sender(self.app)
            self.app.post_message(event)
            await self.pilot.pause(0)
        for _ in range(3):
            await self.pilot.pause(0)
        return self

    async def until(self, words):
        async with asyncio.timeout(PATIENCE):
            while words not in self.text:
                await self.pilot.pause(0.05)

    async def type(self, text):
        await self.press(*text)


@asynccontextmanager
async def playing(session=None, size=SMALL, comparison=None):
    async with DungeonApp(session, comparison).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
