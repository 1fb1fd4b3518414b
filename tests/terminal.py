"""The game as a real process, on a pipe or on a pseudo-terminal."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "dungeon_tui"]
PATIENCE = 60  # seconds; only a hung game takes this long
ON_AT_A_SHELL = {7, 25}  # line wrap and the cursor


def run(*arguments, typed="", command=COMMAND, **env):
    return subprocess.run(
        [*command, *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env=os.environ | {"PYTHONUTF8": "1"} | env,
        cwd=ROOT,
        timeout=PATIENCE,
    )


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=COMMAND, cwd=ROOT, **env):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | env,
            cwd=cwd,
            start_new_session=True,
            # Tests started as a background job would pass on an ignored Ctrl+C, which no terminal does.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def cooked(self):
        """Whether a shell could use the terminal again."""
        import termios

        wanted = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.slave)[3] & wanted == wanted

    @property
    def modes(self):
        """The private modes that are not as a shell had them: another screen, no cursor, mouse reports and so on."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.raw))
        return {int(mode) for mode, switch in last.items() if (switch == b"h") != (int(mode) in ON_AT_A_SHELL)}

    def close_window(self, signalled=True):
        """As a terminal emulator does: nothing can be read or written any more. It gives the exit status."""
        os.close(self.master)
        self.master = None
        if signalled:  # a game in a session of its own, as under `setsid`, is told nothing
            self.process.send_signal(signal.SIGHUP)
        return self.process.wait(PATIENCE)

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def wait(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.text
            if select.select([self.master], [], [], 0.05)[0]:
                data = os.read(self.master, 2**16)
                self.raw += data
                self.stream.feed(data)

    def wait_for(self, *words):
        self.wait(lambda: any(word in self.text for word in words))

    def all_gone(self):
        """Whether it has left no process of its own running."""
        listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
        return not re.search(rf"^\s*{self.process.pid}\s+[^Z\s]", listed, re.MULTILINE)

    def exit_status(self):
        self.wait(lambda: self.process.poll() is not None and not select.select([self.master], [], [], 0)[0])
        return self.process.returncode
