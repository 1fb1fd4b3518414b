"""The web server: the page, the cookie that names a visitor, the websocket to their game, and their downloads."""

import asyncio
import re
import secrets
import socket
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import quote

import textual_serve
from aiohttp import web
from aiohttp.typedefs import Handler

from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.visitor import FILES
from dungeon_tui.web.host_names import refuse_other_hosts, refuse_other_origins
from dungeon_tui.web.visit import VisitorProcess

MOST_VISITORS = 16  # This many may play at once, as each takes a process.
LONGEST_MESSAGE = 64 * 2**10
COOKIE = "dungeon-tui-visitor"
COOKIE_SECONDS = 365 * 24 * 60 * 60

_PAGE = Path(__file__).parent / "page"
_TERMINAL = Path(textual_serve.__file__).parent / "static"
_HEADERS = {
    # The terminal writes its own style sheets.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def run(listener: socket.socket, host: str) -> None:
    address, port, *_ = listener.getsockname()
    local = ip_address(address).is_loopback
    url_host = f"[{host}]" if ":" in host else host
    url = f"http://{url_host}:{port}/"
    reach = "this computer only" if local else "anyone who can reach this computer, with no password"

    def announce(*_: object) -> None:
        print(f"Serving {url} to {reach}. Ctrl+C stops it.", flush=True)

    names = {host.lower(), address, "localhost"} if local else set()
    web.run_app(GameServer(names).application(), sock=listener, print=announce, access_log=None)


class GameServer:
    def __init__(self, names: set[str]) -> None:
        """If host `names` are given, it answers to no others."""
        self._names = names
        self._visitors = save_files.home().absolute() / "visitors"
        self._visits: dict[str, VisitorProcess] = {}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check_host_name])
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/ws", self._play),
                web.get("/download/{name}", self._download),
                web.static("/page", _PAGE),
                web.static("/static", _TERMINAL),
            ]
        )
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(self._close)
        return app

    @web.middleware
    async def _check_host_name(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        refuse_other_hosts(request, self._names)
        return await handler(request)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    async def _page(self, request: web.Request) -> web.Response:
        if request.query_string:  # The terminal's script would obey it, and could be told an address to fetch.
            raise web.HTTPFound("/")
        response = web.Response(body=(_PAGE / "index.html").read_bytes(), content_type="text/html")
        visitor = _visitor(request) or secrets.token_hex(16)
        response.set_cookie(COOKIE, visitor, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    async def _play(self, request: web.Request) -> web.WebSocketResponse:
        refuse_other_origins(request)
        visitor = _known_visitor(request)
        try:
            columns, rows = int(request.query.get("width", 80)), int(request.query.get("height", 24))
        except ValueError:
            raise web.HTTPBadRequest(text="The width and height are whole numbers.") from None
        websocket = web.WebSocketResponse(heartbeat=30, max_msg_size=LONGEST_MESSAGE)
        await websocket.prepare(request)
        visit = VisitorProcess(self._home_of(visitor), websocket)
        earlier = self._visits.get(visitor)
        if not earlier and len(self._visits) >= MOST_VISITORS:
            await visit.hang_up("The dungeon is full. Try again in five minutes.")
            return websocket
        self._visits[visitor] = visit
        try:
            if earlier:  # After a reload, or in another tab, the earlier game must let go of its save first.
                await earlier.hang_up("The game has moved to another tab.")
                await earlier.over.wait()
            await visit.play(columns, rows)
        except OSError as error:
            await visit.hang_up("The game could not start. The server's terminal says why.")
            print(f"Cannot start a visitor's game: {error}", flush=True)
        finally:
            visit.over.set()
            if self._visits.get(visitor) is visit:
                del self._visits[visitor]
        return websocket

    async def _download(self, request: web.Request) -> web.FileResponse:
        """The name is sought among the visitor's own files, and never joined to a path, so it can reach no other."""
        for file in (self._home_of(_known_visitor(request)) / FILES).glob("*"):
            if file.name == request.match_info["name"]:
                headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
                return web.FileResponse(file, headers=headers)
        raise web.HTTPNotFound(text="You have no file of that name.")

    def _home_of(self, visitor: str) -> Path:
        """Hashed, so that the folder's name does not give away the cookie, which is the key to it."""
        return self._visitors / sha256(visitor.encode()).hexdigest()[:24]

    async def _close(self, _: web.Application) -> None:
        await asyncio.gather(*(visit.hang_up("The server has stopped.") for visit in self._visits.values()))


def _visitor(request: web.Request) -> str:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else ""


def _known_visitor(request: web.Request) -> str:
    if not (visitor := _visitor(request)):
        raise web.HTTPForbidden(text="The game needs its cookie, to know whose saves are whose.")
    return visitor
