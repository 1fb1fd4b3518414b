import sys

import pytest
import pytest_asyncio

from tests.browser.browsers import MADE_UP_HOST, chromium, firefox, running
from tests.browser.page import Page
from tests.terminal import COMMAND, ROOT

# On loopback, `serve` answers only to the name that it listens on, and only the browsers know the made-up one.
SERVE_BY_MADE_UP_NAME = f"""
import socket
from dungeon_tui.web.server import run
run(socket.create_server(("127.0.0.1", 0)), "{MADE_UP_HOST}")
"""
BROWSERS = [pytest.param(start, marks=pytest.mark.xdist_group(start.__name__)) for start in (chromium, firefox)]
in_chromium = pytest.mark.parametrize("browser", BROWSERS[:1], indirect=True, scope="session")
SERVERS = {
    "localhost": [*COMMAND, "serve", "--host", "localhost", "--port", "0"],
    "plain-http": [sys.executable, "-c", SERVE_BY_MADE_UP_NAME],
}


@pytest_asyncio.fixture(scope="session", loop_scope="session", params=BROWSERS)
async def browser(request, tmp_path_factory):
    async with request.param(tmp_path_factory.mktemp(request.param.__name__)) as started:
        yield started


@pytest.fixture
def site():
    """One of `SERVERS`. A test that needs both is parametrised over this."""
    return "localhost"


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser, site, home, tmp_path):
    """The title screen, on a server of its own. A picture of how the test ended is left in its temporary folder."""
    with running(SERVERS[site], tmp_path / "server.log", r"Serving (\S+) ", PYTHONPATH=str(ROOT)) as url:
        opened = await Page.new(browser)
        await opened.visit(url)
        yield opened
        await opened.screenshot(tmp_path / "page.png")
        await opened.close()
    assert "Traceback" not in (tmp_path / "server.log").read_text("utf-8")
