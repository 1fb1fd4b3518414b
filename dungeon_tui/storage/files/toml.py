"""Reading a TOML file, with errors that name the file and the cause."""

import unicodedata
from pathlib import Path
from typing import Any

import tomli  # the standard library's parser, compiled, which reads the content three times as fast

from dungeon_tui.rules.core.errors import RefusedError

LARGEST_FILE = 32 * 2**20
CURLY_QUOTES = "“”„‘’‚«»"


def read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            data = b""
            # Asked for the whole limit at once, Python would set aside that much memory for the smallest file.
            while len(data) <= LARGEST_FILE and (more := stream.read(max(len(data), 2**16))):
                data += more
        if len(data) > LARGEST_FILE:
            raise RefusedError(f"{file}: larger than the limit of {LARGEST_FILE // 2**20} MB")
        return tomli.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise RefusedError(f"{file}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise RefusedError(f"{file}: not UTF-8 text") from error
    except tomli.TOMLDecodeError as error:
        raise RefusedError(f"{file}: not valid TOML: {error}{_culprit(error)}") from error
    except ValueError as error:
        raise RefusedError(f"{file}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise RefusedError(f"{file}: nested too deeply") from error


def _culprit(error: tomli.TOMLDecodeError) -> str:
    """A curly quote or a no-break space looks like the right thing, so a line and column would not be enough."""
    found, line = error.doc[error.pos : error.pos + 1], error.doc.split("\n")[error.lineno - 1]
    advice = '; use straight quotes (") in place of curly quotes'
    if not found.isascii():
        culprit = f", at a {unicodedata.name(found, 'stray character').lower()}"
        return culprit + advice if found in CURLY_QUOTES else culprit
    # Text that a curly quote was meant to close runs on, and so is found wrong further along its line.
    return advice if any(quote in line for quote in CURLY_QUOTES) and line.count('"') % 2 else ""


def has_format(file: Path, data: dict[str, Any], newest: int) -> bool:
    """Whether it states one. A format newer than `newest` is refused, as then nothing else can be judged."""
    version = data.get("format")
    if type(version) is not int or not 0 < version < 10**9:
        return False
    if version > newest:
        raise RefusedError(
            f"{file}: written in format {version}, and this release reads up to {newest}; please upgrade"
        )
    return True
