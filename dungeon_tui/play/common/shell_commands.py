"""Commands that are shown for a player to type."""

import re
import shlex
import sys


def command_line(*words: str) -> str:
    """Quoted for the shell at hand. cmd.exe takes only double quotes, and PowerShell takes those too."""
    if sys.platform != "win32":
        return shlex.join(["dungeon-tui", *words])
    quoted = (word if re.fullmatch(r"[\w=.-]+", word) else '"' + word.replace('"', '""') + '"' for word in words)
    return " ".join(["dungeon-tui", *quoted])


def flag(name: str, value: str) -> list[str]:
    return [f"{name}={value}"] if value.startswith("-") else [name, value]  # or it would be taken for a flag
