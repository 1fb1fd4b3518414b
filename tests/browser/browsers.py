"""Chromium and Firefox, headless, driven through WebDriver BiDi, which both speak over a websocket."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count

from aiohttp import ClientSession

from tests.terminal import PATIENCE

# The browsers are told that this is 127.0.0.1. Unlike localhost, it is not a secure context.
MADE_UP_HOST = "dungeon.test"

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-3d-apis",  # the terminal ends up on a plain canvas, and trying WebGL first is slow without a GPU
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {MADE_UP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
# Firefox turns off its updates and telemetry by itself when it is driven, but only once it has started.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.localDomains": MADE_UP_HOST,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "webgl.disabled": True,
}


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on PATH; .ci/browser installs it")


@contextmanager
def running(command, log, announcement, **environment):
    """Runs a program until the block ends, and gives the address or port that it announces."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | environment, start_new_session=True
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(announcement, said := log.read_text("utf-8", "replace"))):
            assert process.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.05)
        yield found[1]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Browser:
    def __init__(self, socket, downloads):
        self._socket, self._numbers = socket, count()
        self.downloads = downloads

    async def call(self, method, **parameters):
        number = next(self._numbers)
        await self._socket.send_json({"id": number, "method": method, "params": parameters})
        async with asyncio.timeout(PATIENCE):
            while (reply := await self._socket.receive_json()).get("id") != number:
                pass
        assert reply["type"] == "success", reply
        return reply["result"]


@asynccontextmanager
async def _session(port, capabilities, downloads):
    async with ClientSession() as client, client.ws_connect(f"ws://127.0.0.1:{port}/session", max_msg_size=0) as socket:
        browser = Browser(socket, downloads)
        await browser.call("session.new", capabilities={"alwaysMatch": capabilities})
        # This stands for a visitor who answers Keep, which Chromium asks for over plain HTTP.
        downloads.mkdir()
        keeping = {"type": "allowed", "destinationFolder": str(downloads)}
        await browser.call("browser.setDownloadBehavior", downloadBehavior=keeping)
        yield browser


@asynccontextmanager
async def chromium(folder):
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if os.geteuid() == 0:  # Chromium does not start as root with its sandbox
        flags.append("--no-sandbox")
    options = {"binary": program("chromium"), "args": flags}
    with running([program("chromedriver"), "--port=0"], folder / "log", r"successfully on port (\d+)\.") as port:
        async with _session(port, {"goog:chromeOptions": options}, folder / "downloads") as browser:
            yield browser


@asynccontextmanager
async def firefox(folder):
    profile = folder / "profile"
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    # Without the second variable, a released Firefox ignores `services.settings.server`.
    environment = {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with running(command, folder / "log", r"listening on ws://\S+:(\d+)\s", **environment) as port:
        async with _session(port, {}, folder / "downloads") as browser:
            yield browser
