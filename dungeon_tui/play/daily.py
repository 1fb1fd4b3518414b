"""The daily dungeon. It needs no network: its seed is the date, in UTC."""

from datetime import UTC, datetime
from pathlib import Path

from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import shelf


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def seed(date: str) -> str:
    return f"daily-{date}"


def save(listing: Listing, date: str) -> Path:
    """Where the try that counts is saved."""
    return shelf.home() / "saves" / f"{seed(date)}-{listing.id}.toml"


def finished(listing: Listing, date: str) -> bool:
    return (shelf.home() / "finished" / save(listing, date).name).exists()


def tried(listing: Listing, date: str) -> bool:
    return save(listing, date).exists() or finished(listing, date)
