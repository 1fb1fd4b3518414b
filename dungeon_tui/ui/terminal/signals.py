"""Exiting cleanly when the process is told to stop, or its terminal has gone."""

import asyncio
import os
import select
import signal
import sys
from contextlib import suppress

from textual.app import App

STDIN = 0


def _exit(app: App[None], signal_number: int) -> None:
    """The exit waits behind the keys, so that a change of screen is never left half done."""
    app.call_later(app.exit, None, 128 + signal_number)


def exit_on_signals(app: App[None]) -> None:
    """Left to their defaults, these signals would end the process with the terminal still raw."""
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        with suppress(AttributeError, NotImplementedError):  # Windows has no such handlers.
            signal_number = getattr(signal, name)
            asyncio.get_running_loop().add_signal_handler(signal_number, _exit, app, signal_number)


def exit_when_terminal_closes(app: App[None]) -> None:
    """Under `setsid` or `su -c` no SIGHUP comes, and Textual would wait for keys for ever with the save locked."""
    if sys.platform == "linux" and os.isatty(STDIN) and not app.is_headless:
        loop = asyncio.get_running_loop()
        poller = select.epoll()

        def hung_up() -> None:
            loop.remove_reader(poller)
            poller.close()
            _exit(app, signal.SIGHUP)

        poller.register(STDIN, select.EPOLLHUP)
        loop.add_reader(poller, hung_up)
