"""Leaving in good order when the process is told to stop, or its terminal has gone."""

import asyncio
import os
import select
import signal
import sys
from contextlib import suppress

from textual.app import App

STDIN = 0


def _leave(app: App[None], number: int) -> None:
    """In turn with the keys, so that a change of screen is never left half done."""
    app.call_later(app.exit, None, 128 + number)


def leave_on_signals(app: App[None]) -> None:
    """Left to their defaults, these would end the process with the terminal still raw."""
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        with suppress(AttributeError, NotImplementedError):  # Windows
            number = getattr(signal, name)
            asyncio.get_running_loop().add_signal_handler(number, _leave, app, number)


def leave_with_the_terminal(app: App[None]) -> None:
    """No SIGHUP comes under `setsid` or `su -c`, and Textual would read nothing for ever, with the save locked."""
    if sys.platform == "linux" and os.isatty(STDIN) and not app.is_headless:
        loop, watch = asyncio.get_running_loop(), select.epoll()

        def hung_up() -> None:
            loop.remove_reader(watch)
            watch.close()
            _leave(app, signal.SIGHUP)

        watch.register(STDIN, select.EPOLLHUP)
        loop.add_reader(watch, hung_up)
