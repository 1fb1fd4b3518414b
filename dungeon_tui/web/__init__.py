"""The game in a browser, for demos, and the players' page. All but this module needs the `web` extra."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from dungeon_tui.rules.core.errors import RefusedError

LAST_PORT = 65535
PLAYERS_HOST, PLAYERS_PORT = "127.0.0.1", 8001


def serve(host: str, port: int) -> None:
    """Serve until Ctrl+C. Port 0 takes any free one."""
    with _needing_the_extra("serve"):
        from dungeon_tui.web.server import run
    with _listening(host.strip(), port) as listener:
        run(listener, host.strip())


def serve_players(table: str | None, host: str | None, port: int | None) -> None:
    """Serve the players' view until Ctrl+C. With any `host` at all, the link holds a secret."""
    with _needing_the_extra("watch --web"):
        from dungeon_tui.web.watch.server import run
    from dungeon_tui.play.watching.follower import Follower

    follower = Follower(table)
    name = PLAYERS_HOST if host is None else host.strip()
    with _listening(name, PLAYERS_PORT if port is None else port) as listener:
        run(follower, listener, name, with_secret=host is not None)


@contextmanager
def _needing_the_extra(command: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        raise RefusedError(
            f"{command} needs the web extra, as there is no {missing.name}; "
            'in the project\'s folder, run: pip install ".[web]"'
        ) from missing


def _listening(host: str, port: int) -> socket.socket:
    if not 0 <= port <= LAST_PORT:
        raise RefusedError(f"a port is a number from 0 to {LAST_PORT}")
    try:
        # Looked up first, because to `bind` an empty host means every network.
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise RefusedError(f"cannot serve on {host[:60]!r}: not a name or address of this computer") from error
    ipv4 = [entry for entry in found if entry[0] == socket.AF_INET]
    family, *_, address = (ipv4 or found)[0]
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise RefusedError(f"cannot serve on {host} port {port}: {cause}; try another --port or --host") from error
