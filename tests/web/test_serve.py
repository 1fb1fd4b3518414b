"""`dungeon-tui serve`, on loopback, with a websocket client in place of a browser."""

import asyncio
import re
import socket
import sys

import pyte
import pytest
from aiohttp import ClientSession, DummyCookieJar, WSCloseCode, WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestServer as Server
from yarl import URL

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.web import serve, server
from dungeon_tui.web.server import COOKIE, GameServer
from tests.terminal import PATIENCE, ROOT


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    async with (
        Server(GameServer({"127.0.0.1"}).application(), host="127.0.0.1") as served,
        ClientSession(served.make_url(""), cookie_jar=DummyCookieJar()) as client,
    ):
        client.origin = str(served.make_url(""))
        yield client


async def arrive(site, **cookies):
    async with site.get("/", cookies=cookies) as page:
        return page.cookies[COOKIE].value


def connect(site, visitor, origin=None, size="width=80&height=24"):
    return site.ws_connect(f"/ws?{size}", origin=origin or site.origin, headers={"Cookie": f"{COOKIE}={visitor}"})


class Tab:
    def __init__(self, line):
        self.line, self.screen = line, pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    async def shows(self, words, after=""):
        await self.line.send_json(["stdin", after])
        async with asyncio.timeout(PATIENCE):
            while words not in (text := "\n".join(self.screen.display)):
                self.stream.feed(await self.line.receive_bytes())
        return text

    async def download(self, after):
        """The address that the page is told to fetch."""
        await self.line.send_json(["stdin", after])
        async with asyncio.timeout(PATIENCE):
            while (message := await self.line.receive()).type is WSMsgType.BINARY:
                self.stream.feed(message.data)
        return "/" + message.json()[1]["url"]

    async def closed(self):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.line.receive()).type is WSMsgType.BINARY:
                pass
        return message


async def test_a_reload_continues_a_visitor_s_crawl_and_nobody_else_s(site, home, monkeypatch):
    ann, bob = await arrive(site), await arrive(site)
    first = Tab(await connect(site, ann))
    await first.shows("Quick crawl")
    await first.shows("Which way?", after="\r")

    monkeypatch.setattr(server, "MOST_VISITORS", 1)
    assert "full" in (await Tab(await connect(site, bob)).closed()).extra
    reloaded = Tab(await connect(site, ann))
    assert "another tab" in (await first.closed()).extra
    await reloaded.shows("the entrance")
    await reloaded.shows("Which way?", after="\r")

    monkeypatch.setattr(server, "MOST_VISITORS", 2)
    other = Tab(await connect(site, bob))
    assert "the entrance" not in await other.shows("Quick crawl")
    (save,) = home.rglob("saves/*.toml")
    assert (save.parents[2], ann in str(save)) == (home / "visitors", False)

    await other.line.send_str("not JSON")
    assert (await other.closed()).data == WSCloseCode.UNSUPPORTED_DATA
    await reloaded.line.send_json(["stdin", "\x03"])
    assert (await reloaded.closed()).data == WSCloseCode.OK


async def test_a_download_belongs_to_its_visitor_alone_and_shows_no_host_path(site, home):
    ann, bob = await arrive(site), await arrive(site)
    tab = Tab(await connect(site, ann))
    await tab.shows("Quick crawl")
    await tab.shows("Type a line", after="3")
    party = await tab.download(after="hero Wren mage\rsave our lot\r")
    await tab.shows("Sent our lot.toml to your browser")
    log = await tab.download(after="remove Wren\rload our lot\rexport night\r")
    await tab.shows("load our lot.toml")

    for address, name in ((party, "our lot.toml"), (log, "night.md")):
        async with site.get(address, cookies={COOKIE: ann}) as file:
            text = await file.text()
            assert (file.content_disposition.type, file.content_disposition.filename) == ("attachment", name)
        assert text == next(home.rglob(name)).read_text("utf-8")
        assert "Wren" in text
        assert str(home) not in text
    (home / "hosts.md").write_text("the host's own", encoding="utf-8")
    for status, visitor, address in (
        (404, bob, log),
        (403, "", log),
        (404, ann, "/download/..%2F..%2F..%2Fhosts.md"),
        (404, ann, "/download/*"),
    ):
        async with site.get(URL(address, encoded=True), cookies={COOKIE: visitor}) as refused:
            assert refused.status == status


async def test_a_visitor_keeps_a_cookie_only_if_it_is_one_of_ours(site):
    given = await arrive(site)
    assert await arrive(site, **{COOKIE: given}) == given
    assert re.fullmatch("[0-9a-f]{32}", await arrive(site, **{COOKIE: "../saves"}))
    assert await arrive(site) != given


async def test_no_game_starts_for_another_site_a_bad_cookie_or_a_bad_size(site, home):
    good = await arrive(site)
    for status, *asked in (
        (403, good, "http://elsewhere.invalid"),
        (403, good, "http://127.0.0.1"),
        (403, good, "null"),
        (403, ""),
        (403, f"../{good}"),
        (400, good, None, "width=wide"),
    ):
        with pytest.raises(WSServerHandshakeError) as refused:
            await connect(site, *asked)
        assert refused.value.status == status
    async with site.get("/", headers={"Host": "elsewhere.invalid"}) as page:
        assert page.status == 403
    assert not home.exists()


async def test_all_that_the_page_loads_is_served_here(site):
    async with site.get("/?ping=anything") as page:
        assert (page.url.query_string, page.headers["Content-Security-Policy"][:19]) == ("", "default-src 'self';")
        links = [page.url.join(URL(link)) for link in re.findall('(?:href|src)="(.*?)"', await page.text())]
    fonts = 0
    for link in links:
        assert str(link.origin()) == site.origin
        async with site.get(link.path) as part:
            assert part.status == 200, link
            if link.suffix == ".css":
                found = re.findall(r"""url\(["']?(.*?)["']?\)""", await part.text())
                links += [link.join(URL(one)) for one in found]
            fonts += link.suffix == ".ttf"
    assert fonts


def test_a_port_that_cannot_be_had_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(RefusedError, match=r"in use; try another"):
        serve("127.0.0.1", busy.getsockname()[1])
    with pytest.raises(RefusedError, match="0 to 65535"):
        serve("127.0.0.1", 65536)


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "dungeon_tui.web.server")
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    with pytest.raises(RefusedError, match=r'pip install "\.\[web\]"'):
        serve("127.0.0.1", 0)
