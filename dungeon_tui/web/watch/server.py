"""The server of the players' page: the page itself, and a websocket that only ever sends."""

import asyncio
import json
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from dungeon_tui.play.watching.follower import POLL_SECONDS, Follower
from dungeon_tui.web.host_names import refuse_other_hosts, refuse_other_origins
from dungeon_tui.web.watch import drawing
from dungeon_tui.web.watch.link import announce, link_to

SECRET_BYTES = 16
QUIET_SECONDS = 4  # With no news for this long, an empty message tells the page that it is still in touch.
HEARTBEAT_SECONDS = 30  # A phone that stops answering is let go after this long.

_STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def run(follower: Follower, listener: socket.socket, host: str, *, with_secret: bool) -> None:
    address = listener.getsockname()[0]
    secret = secrets.token_urlsafe(SECRET_BYTES) if with_secret else ""
    link = link_to(listener, host, secret)
    server = PlayersServer(follower, secret, set() if secret else {host.lower(), address, "localhost"})

    async def serve() -> None:
        # Nothing that a viewer is doing is worth waiting for at the end.
        runner = web.AppRunner(server.application(), access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            announce(link, has_secret=with_secret, is_local=ip_address(address).is_loopback)
            await server.follow()
        finally:
            await runner.cleanup()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


class PlayersServer:
    def __init__(self, follower: Follower, secret: str, names: set[str]) -> None:
        """With a `secret`, every path starts with it. If host `names` are given, it answers to no others."""
        self._follower, self._secret, self._names = follower, secret, names
        self._regions = self._draw()
        self._viewers: set[asyncio.Event] = set()  # Each is set when there is news for that viewer.

    def application(self) -> web.Application:
        root = f"/{self._secret}/" if self._secret else "/"
        app = web.Application(middlewares=[self._admit])
        app.add_routes(
            [web.get(root, self._page), web.get(f"{root}news", self._news), web.static(f"{root}static", _STATIC)]
        )
        app.on_response_prepare.append(self._add_headers)
        return app

    async def follow(self) -> None:
        """The view is drawn once for everyone, and nobody is waited for."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._follower.refresh():
                self._regions = self._draw()
                for news in self._viewers:
                    news.set()

    def _draw(self) -> dict[str, str]:
        return drawing.regions(self._follower.view, self._follower.trouble)

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        refuse_other_hosts(request, self._names)
        if self._secret:
            given, slash, _ = request.raw_path.removeprefix("/").partition("/")
            if not secrets.compare_digest(given.encode(errors="replace"), self._secret.encode()):
                raise web.HTTPNotFound(text="This link is wrong or has expired. Ask the game master for the new one.")
            if not slash:
                raise web.HTTPFound(f"/{self._secret}/")
        return await handler(request)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    async def _page(self, _: web.Request) -> web.Response:
        return web.Response(text=drawing.page(self._regions), content_type="text/html")

    async def _news(self, request: web.Request) -> web.WebSocketResponse:
        refuse_other_origins(request)
        websocket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=2**10)
        await websocket.prepare(request)
        news = asyncio.Event()
        self._viewers.add(news)
        sending = asyncio.create_task(self._send(websocket, news))
        try:
            await websocket.receive()  # The page says nothing, so whatever comes ends it.
        finally:
            self._viewers.remove(news)
            sending.cancel()
        await websocket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"This page takes no commands.", drain=False)
        return websocket

    async def _send(self, websocket: web.WebSocketResponse, news: asyncio.Event) -> None:
        """Only what has changed is sent. Nothing is queued, so a slow viewer skips to the present."""
        sent: dict[str, str] = {}
        with suppress(ConnectionError):
            while True:
                news.clear()
                changed = {name: html for name, html in self._regions.items() if sent.get(name) != html}
                sent = self._regions
                await websocket.send_str(json.dumps(changed))
                with suppress(TimeoutError):
                    async with asyncio.timeout(QUIET_SECONDS):
                        await news.wait()
