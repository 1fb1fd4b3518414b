from contextlib import asynccontextmanager

from textual import events

from dungeon_tui.ui.app import DungeonApp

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
        for key in keys:
            if len(key) == 1:
                await self.pilot.press(key)
            else:  # much faster than the pilot, which waits for the processor to fall idle after each key
                self.app.post_message(events.Key(key, None))
                await self.pilot.pause(0)
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        return self


@asynccontextmanager
async def playing(session=None, size=SMALL):
    async with DungeonApp(session).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
