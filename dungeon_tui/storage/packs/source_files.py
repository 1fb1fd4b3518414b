"""Reading the files that people write themselves, packs and parties, within limits."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.packs.values import normal_id

LARGEST = 2**20
MOST_FILES = 100
DEEPEST_KEY = 16
# tomllib's time grows with the square of a dotted key's parts.
_TOO_DEEP = rb"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){%d}""" % DEEPEST_KEY
# Strings and comments are matched whole, closed or not, so that their full stops are not taken for a key's dots.
_TEXTS = (
    rb'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
    rb"'''(?:[^']|'(?!''))*+'{0,5}",
    rb'"(?:[^"\\\n]|\\.)*+"?',
    rb"'[^'\n]*+'?",
    rb"#.*",
)
_DEEP_KEY_OR_TEXT = re.compile(b"|".join([b"(?P<key>%s)" % _TOO_DEEP, *_TEXTS]))


def files_in(path: Path) -> list[Path]:
    """A file alone, or a folder's TOML files in order of name. Hidden ones are some editor's or system's own."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(one for one in path.iterdir() if one.suffix.lower() == ".toml" and not one.name.startswith("."))
        size = sum(file.stat().st_size for file in files)
    except (OSError, ValueError) as error:
        raise RefusedError(f"{path}: {getattr(error, 'strerror', error)}") from error
    if not 0 < len(files) <= MOST_FILES:
        raise RefusedError(f"{path}: a folder holds 1 to {MOST_FILES} .toml files, and this has {len(files)}")
    _must_be_small(path, size)
    return files


def read(file: Path, newest: int, largest: int = LARGEST) -> dict[str, Any]:
    """Its `format` may be missing or mistyped, which is for the caller to list among its other problems."""
    try:
        # A pipe can be read only once, so its limits are those of any TOML file.
        raw = b""
        if file.is_file():
            _must_be_small(file, file.stat().st_size, largest)
            raw = file.read_bytes()
    except OSError as error:
        raise RefusedError(f"{file}: {error.strerror}") from error
    if any(match["key"] for match in _DEEP_KEY_OR_TEXT.finditer(raw)):
        raise RefusedError(f"{file}: a key is nested deeper than the limit of {DEEPEST_KEY}")
    data = {"format" if normal_id(key) == "format" else key: value for key, value in toml.read(file).items()}
    toml.has_format(file, data, newest)
    return data


def fingerprint(files: list[Path]) -> str:
    """A hash of what the files hold. A pipe can be read only once, so it has none."""
    if not all(file.is_file() for file in files):
        return ""
    try:
        return " ".join(sha256(file.read_bytes()).hexdigest() for file in files)
    except OSError as error:
        raise RefusedError(f"{error.filename}: {error.strerror}") from error


def _must_be_small(path: Path, size: int, largest: int = LARGEST) -> None:
    if size > largest:
        raise RefusedError(f"{path}: larger than the limit of {largest // 2**20} MB")
