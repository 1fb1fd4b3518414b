"""One visitor's copy of the game: a process of its own, joined to their websocket."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from dungeon_tui.storage.user.save_files import VISITOR
from dungeon_tui.storage.user.visitor import FILES, HOME

MOST_COLUMNS, MOST_ROWS = 400, 150
SECONDS_TO_SAVE = 20  # A game that was asked to quit is killed after this long.


def within_bounds(columns: int, rows: int) -> tuple[int, int]:
    return min(max(columns, 1), MOST_COLUMNS), min(max(rows, 1), MOST_ROWS)


class VisitorProcess(AppService):
    def __init__(self, home: Path, socket: web.WebSocketResponse) -> None:
        super().__init__(
            "dungeon-tui",
            write_bytes=self._send_output,
            write_str=self._send_text,
            close=self.hang_up,
            download_manager=DownloadManager(),
        )
        self._home = home
        self._socket = socket
        self.over = asyncio.Event()

    async def play(self, columns: int, rows: int) -> None:
        """Return once either side has left, and the game has saved and exited."""
        if self._socket.closed:
            return
        await self.start(*within_bounds(columns, rows))
        assert self._process
        try:
            await self._relay()
        finally:
            self._kill_if_it_lingers()
            await self.stop()
            await self._process.wait()

    async def hang_up(self, why: str = "") -> None:
        self._kill_if_it_lingers()
        await self._socket.close(message=why.encode(), drain=False)

    def _kill_if_it_lingers(self) -> None:
        def kill() -> None:
            if self._process and self._process.returncode is None:
                self._process.kill()

        asyncio.get_running_loop().call_later(SECONDS_TO_SAVE, kill)

    async def run(self) -> None:
        await super().run()
        await self.hang_up()  # A game that crashed has not closed the socket itself.

    async def _relay(self) -> None:
        async for message in self._socket:
            try:
                packet = message.json() if message.type is WSMsgType.TEXT else None
            except (ValueError, RecursionError):
                packet = None
            match packet:
                case ["stdin", str(keys)] if keys:  # Textual stops reading its input after an empty packet.
                    await self.send_bytes(keys.encode(errors="replace"))
                case ["resize", {"width": int(columns), "height": int(rows)}]:
                    await self.set_terminal_size(*within_bounds(columns, rows))
                case ["focus"]:
                    await self.focus()
                case ["blur"]:
                    await self.blur()
                case None:
                    await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA)

    async def _send_output(self, data: bytes) -> None:
        # With the visitor gone the game's output must still be read, or it would block before it had saved.
        with suppress(ConnectionError):
            await self._socket.send_bytes(data)

    async def _send_text(self, message: str) -> None:
        with suppress(ConnectionError):
            await self._socket.send_str(message)

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """This replaces textual-serve's method, which goes through a shell and gives everyone the same folder."""
        environment = self._build_environment(width, height) | {
            "DUNGEON_TUI_HOME": HOME,
            VISITOR: "1",
            "PYTHONSAFEPATH": "1",  # Nothing is imported from the folder that the visitor writes in.
            "TERM": "xterm-256color",
        }
        environment.pop("NO_COLOR", None)  # It is meant for the host's terminal, not the visitor's.
        (self._home / FILES).mkdir(parents=True, exist_ok=True)
        command = sys.executable, "-m", "dungeon_tui"
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, cwd=self._home / FILES
        )
        self._stdin = self._process.stdin
        return self._process
