"""An input driver that reads the terminal's own encoding. Textual's ends at the first byte that is not UTF-8."""

import os
import select
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from threading import Thread

from textual.driver import Driver

if sys.platform != "win32":  # Windows hands over characters, and not bytes.
    from textual.drivers.linux_driver import LinuxDriver

    CHARACTER_TIMEOUT = 0.1  # After this many seconds, the bytes of an unfinished character count as stray.

    class TolerantDriver(LinuxDriver):
        """Textual's reader is given a pipe in place of the terminal, and only clean UTF-8 goes into the pipe."""

        def run_input_thread(self) -> None:
            terminal = self.fileno
            self.fileno, pipe = os.pipe()
            stop_reader, stop_writer = os.pipe()
            relay = Thread(target=_relay, args=(terminal, pipe, stop_reader), daemon=True)
            relay.start()
            try:
                super().run_input_thread()
            finally:
                os.close(stop_writer)
                os.close(self.fileno)
                self.fileno = terminal
                relay.join()
                os.close(pipe)
                os.close(stop_reader)

    def _relay(terminal: int, pipe: int, stop_reader: int) -> None:
        """A stray byte becomes one character, so that an old-style mouse report keeps its length and is skipped."""
        assert sys.__stdin__
        decoder = getincrementaldecoder(sys.__stdin__.encoding)(errors="replace")
        with suppress(OSError):  # The terminal or the reader has gone.
            while True:
                unfinished, _ = decoder.getstate()
                ready, _, _ = select.select([terminal, stop_reader], [], [], CHARACTER_TIMEOUT if unfinished else None)
                if not ready:
                    os.write(pipe, decoder.decode(b"", final=True).encode())
                elif stop_reader not in ready and (typed := os.read(terminal, 4096)):
                    os.write(pipe, decoder.decode(typed).encode())
                else:
                    return


def tolerant_version(driver_class: type[Driver]) -> type[Driver]:
    """The drivers for Windows and for a browser need no change."""
    if sys.platform != "win32" and driver_class is LinuxDriver:
        return TolerantDriver
    return driver_class
