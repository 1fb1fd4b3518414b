"""Commands that are shown for a player to type."""

import re
import shlex
import sys
from pathlib import Path


def command_line(*words: str) -> str:
    """A `dungeon-tui` command, quoted for the player's shell."""
    if sys.platform == "win32":
        return " ".join(["dungeon-tui", *map(_quoted_for_windows, words)])
    return shlex.join(["dungeon-tui", *words])


def _quoted_for_windows(word: str) -> str:
    """cmd.exe takes only double quotes, and PowerShell takes those too."""
    if re.fullmatch(r"[\w=.-]+", word):
        return word
    return '"' + word.replace('"', '""') + '"'


def flag(name: str, value: str) -> list[str]:
    """A value that starts with a dash is joined to its flag, or it would be taken for a flag itself."""
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def resume_command(path: Path) -> str:
    return command_line("resume", str(path))
