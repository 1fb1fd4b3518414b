"""Keeping other websites away from a server on this computer."""

import re

from aiohttp import web


def refuse_other_hosts(request: web.Request, names: set[str]) -> None:
    """A website could reach a local server by pointing its own name at the loopback address. No `names` allows any."""
    name = re.sub(r":[0-9]+$", "", request.host.lower()).strip("[]")
    if names and name not in names:
        raise web.HTTPForbidden(text=f"This server answers only to {' or '.join(sorted(names))}.")


def refuse_other_origins(request: web.Request) -> None:
    """A browser lets any page open a websocket to anywhere."""
    if request.headers.get("Origin") not in (f"http://{request.host}", f"https://{request.host}"):
        raise web.HTTPForbidden(text="Only the game's own page may connect.")
