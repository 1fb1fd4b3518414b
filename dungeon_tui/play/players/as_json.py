"""The players' view in the shape that docs/players.md gives."""

from typing import Any

from attrs import fields, has

from dungeon_tui.play.players.view import PlayersView
from dungeon_tui.rules.core.views import Gauge


def as_json(view: PlayersView) -> dict[str, Any]:
    data: dict[str, Any] = _plain(view)
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if not has(type(value)):
        return str(value) if isinstance(value, str) else value
    kind = {"kind": type(value).__name__.lower()} if isinstance(value, Gauge) else {}
    return kind | {field.name: _plain(getattr(value, field.name)) for field in fields(type(value))}
