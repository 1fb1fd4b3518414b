"""From the name that a player typed to the pack that they meant."""

import os
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.packs.values import normal_id
from dungeon_tui.storage.shipped import parts

SHIPPED_PACKS = parts.ROOT / "packs"


def corrected_path(typed: Path) -> Path:
    """The pack's own spelling of a name that may differ from it in letter case, spacing or a missing `.toml`."""
    if os.path.lexists(resolve_shipped(typed)):
        return typed
    candidates, wanted = _candidates(typed), _plain(typed)
    matching = [path for path in candidates if _plain(path) == wanted]
    if len(matching) > 1:
        raise RefusedError(f"{typed}: that could be {' or '.join(map(str, matching))}")
    if matching:
        return matching[0]
    if typed.parent == Path() and wanted in map(_plain, parts.SHIPPED_ADVENTURES.glob("*.toml")):
        raise RefusedError(not_a_pack(typed))
    by_name = {_plain(path): path for path in candidates}
    if near := get_close_matches(wanted, by_name, n=1):
        raise RefusedError(f"{typed}: No such file or pack; did you mean {by_name[near[0]]}?")
    return typed


def not_a_pack(path: Path) -> str:
    return f"{path}: it is an adventure, and not a pack; give it with --adventure"


def resolve_shipped(path: Path) -> Path:
    """A pack that comes with the game goes by its bare name, unless the player has something of that name."""
    return SHIPPED_PACKS / path if path in _shipped() and not os.path.lexists(path) else path


def _shipped() -> list[Path]:
    return [Path(pack.name) for pack in SHIPPED_PACKS.iterdir()]


def _candidates(typed: Path) -> list[Path]:
    """Whatever may be a pack in the folder that was named. A bare name may be a shipped pack's too."""
    found = set(_shipped()) if typed.parent == Path() else set()
    with suppress(OSError, ValueError):
        for path in typed.parent.iterdir():
            if path.suffix.lower() == ".toml" or any(path.glob("*.toml")):
                found.add(path)
    return sorted(found)


def _plain(path: Path) -> str:
    return normal_id(path.name).removesuffix(".toml").replace("-", "")
