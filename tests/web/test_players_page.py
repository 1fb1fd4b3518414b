"""`watch --web`, as a client on this computer sees it. tests/browser has the page at work."""

import asyncio
import socket
import sys
from contextlib import asynccontextmanager
from unittest.mock import MagicMock

import pytest
import segno
from aiohttp import WSCloseCode, WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer

from dungeon_tui.cli import main
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.watching.follower import Follower
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.web.watch import link
from dungeon_tui.web.watch.server import PlayersServer
from tests.seats import BRAM, say


@pytest.fixture
def table():
    opened = open_table(find_ruleset("crawler"), "night")
    say(opened, BRAM)
    yield opened
    opened.close()


@asynccontextmanager
async def served(secret="", follower=None):
    server = PlayersServer(follower or Follower("night"), secret, set() if secret else {"127.0.0.1"})
    following = asyncio.create_task(server.follow())
    async with asyncio.timeout(30), TestClient(TestServer(server.application())) as client:
        yield client
    following.cancel()


def news_from(client, root="/"):
    return client.ws_connect(f"{root}news", origin=str(client.make_url("").origin()), max_msg_size=0)


async def test_nothing_is_served_without_the_secret(table):
    async with served("s3cret") as client:
        for path in ("/", "/news", "/static/page.js", "/s3cre/", "/s3crets/", "/S3CRET/", "/é/", "//s3cret/"):
            reply = await client.session.get(f"http://{client.host}:{client.port}{path}")
            assert (reply.status, "night" in await reply.text()) == (404, False), path
        with pytest.raises(WSServerHandshakeError):
            await news_from(client)
        reply = await client.get("/s3cret")
        assert "Bram" in await reply.text()
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in reply.headers["Content-Security-Policy"]
        assert (await client.get("/s3cret/static/page.js")).status == 200


async def test_an_ending_heads_the_page_until_the_table_goes_on():
    table = open_table(find_ruleset("crawler"), "night", adventure="nothing-to-declare")
    say(table, BRAM, "!go dock", "choose count", "choose announce")
    for times in 2, 1:  # It is always in the log.
        async with served() as client:
            assert (await (await client.get("/")).text()).count("She is home by breakfast.") == times
        say(table, "note And so to bed.")
    table.close()


async def test_other_sites_and_all_commands_are_refused(table, home):
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    async with served() as client:
        assert (await client.get("/", headers={"Host": "dungeon.test"})).status == 403
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect("/news", origin="http://dungeon.test")
        for method in ("POST", "PUT", "DELETE"):
            for path in ("/", "/news", "/static/page.js"):
                assert (await client.request(method, path, data="undo")).status == 405
        async with news_from(client) as news:
            await news.receive_json()
            await news.send_str("undo")
            closing = await news.receive()
            assert (closing.type, closing.data) == (WSMsgType.CLOSE, WSCloseCode.POLICY_VIOLATION)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


async def test_only_public_changes_are_sent(table):
    async with served() as client, news_from(client) as news:
        assert "Bram" in (await news.receive_json())["sheet"]
        say(table, "secret the butler", "stage Lurker", "foe Grok hp=7777", "hurt Grok 1111", "note <b>loud</b>")
        changed = await news.receive_json()
        assert "sheet" not in changed
        assert "Grok" in changed["foes"]
        assert "&lt;b&gt;loud" in changed["log"]
        everything = str(changed) + await (await client.get("/")).text()
        assert not [secret for secret in ("butler", "Lurker", "7777", "6666") if secret in everything]


async def test_a_viewer_who_stops_reading_holds_up_no_other(table):
    follower = MagicMock(view=Follower("night").view, trouble="")
    follower.refresh.return_value = False
    async with served(follower=follower) as client, news_from(client) as news:
        await news.receive_json()
        stalled = socket.create_connection((client.host, client.port))
        address = f"{client.host}:{client.port}"
        stalled.sendall(
            f"GET /news HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        follower.refresh.return_value = True
        for letter in "ABC":  # Together they are more than a socket's buffers hold.
            follower.trouble = letter * 4_000_000
            while letter * 9 not in (await news.receive_json()).get("trouble", ""):
                pass
        assert stalled.recv(12) == b"HTTP/1.1 101"
        stalled.close()
        follower.trouble = "over"
        while "over" not in (await news.receive_json()).get("trouble", ""):
            pass


def test_listening_everywhere_gives_a_link_that_a_phone_can_reach(monkeypatch):
    listener = MagicMock(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 8001))
    sockets = MagicMock()
    probe = sockets.return_value.__enter__.return_value
    probe.getsockname.return_value = "192.168.1.20", 50000
    monkeypatch.setattr(socket, "socket", sockets)
    assert link.link_to(listener, "0.0.0.0", "abc") == "http://192.168.1.20:8001/abc/"
    sockets.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    probe.connect.side_effect = OSError("Network is unreachable")
    with pytest.raises(RefusedError, match="--host ADDRESS"):
        link.link_to(listener, "0.0.0.0", "abc")


def test_the_qr_code_is_of_the_link(capsys):
    address = "http://192.168.1.20:8001/abc/"
    link.announce(address, has_secret=True, is_local=False)
    said, *drawn, _ = capsys.readouterr().out.splitlines()
    assert address in said
    dark = [[int(block not in light) for block in line] for line in drawn for light in ("█▀", "█▄")]
    wanted = list(map(list, segno.make_qr(address).matrix_iter(border=4)))
    assert dark[: len(wanted)] == wanted


def test_a_taken_port_is_named(table, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["watch", "--web", "--port", str(port)]) == 2
    assert f"cannot serve on 127.0.0.1 port {port}" in capsys.readouterr().err


def test_without_the_web_extra_it_says_how_to_get_it(table, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "segno", None)
    for module in ("link", "server"):
        monkeypatch.delitem(sys.modules, f"dungeon_tui.web.watch.{module}")
    assert main(["watch", "--web"]) == 2
    assert "watch --web needs the web extra, as there is no segno" in capsys.readouterr().err


async def test_the_candle_is_beside_each_player_s_own_health():
    table = open_table(find_ruleset("mmm"), "night", seed="1")
    say(table, "hero Ann", "set party candle=7")
    async with served() as client:
        page = await (await client.get("/")).text()
    table.close()
    own_panel = page.partition('class="panel mine"')[2].partition("</section>")[0]
    assert "Candle" in own_panel
    assert 'value="7"' in own_panel
