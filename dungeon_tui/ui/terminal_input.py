"""Reading the terminal in its own encoding. Textual reads only UTF-8, and ends at the first byte that is not."""

import os
import select
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from threading import Thread

from textual.app import App

if sys.platform != "win32":  # Windows hands over characters, and not bytes
    from textual.drivers.linux_driver import LinuxDriver

    REST_OF_A_CHARACTER = 0.1  # seconds to wait for it, before its first bytes count as stray

    class TolerantDriver(LinuxDriver):
        """Textual's reader is given a pipe in place of the terminal, and only clean UTF-8 goes into the pipe."""

        def run_input_thread(self) -> None:
            terminal = self.fileno
            self.fileno, pipe = os.pipe()
            stop, stopper = os.pipe()
            relay = Thread(target=_relay, args=(terminal, pipe, stop), daemon=True)
            relay.start()
            try:
                super().run_input_thread()
            finally:
                os.close(stopper)
                os.close(self.fileno)
                self.fileno = terminal
                relay.join()
                os.close(pipe)
                os.close(stop)

    def _relay(terminal: int, pipe: int, stop: int) -> None:
        """A stray byte becomes one character, so that an old-style mouse report keeps its length and is skipped."""
        assert sys.__stdin__
        decoder = getincrementaldecoder(sys.__stdin__.encoding)(errors="replace")
        with suppress(OSError):  # the terminal has gone, or the reader has
            while True:
                unfinished, _ = decoder.getstate()
                ready, _, _ = select.select([terminal, stop], [], [], REST_OF_A_CHARACTER if unfinished else None)
                if not ready:
                    os.write(pipe, decoder.decode(b"", final=True).encode())
                elif stop not in ready and (typed := os.read(terminal, 4096)):
                    os.write(pipe, decoder.decode(typed).encode())
                else:
                    return


def tolerate_stray_bytes(app: App[None]) -> None:
    """A browser's driver is left as it is."""
    if sys.platform != "win32" and app.driver_class is LinuxDriver:
        app.driver_class = TolerantDriver
