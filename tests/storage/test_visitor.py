from pathlib import Path

import pytest

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage.shelf import VISITOR
from dungeon_tui.storage.visitor import confined

ELSEWHERE = ("../party", "..", "/party", "~", "~/party", "saves/x.toml", "..\\party", "C:party", "party.toml:x")
NOT_PLAIN = ("", ".toml", "random.py", "party.toml\n", "a\0", "NUL", "com1.toml", "nul .md", "x" * 41)


def test_a_visitor_s_plain_name_is_a_file_of_their_own_or_a_shipped_pack(home, monkeypatch):
    monkeypatch.setenv(VISITOR, "1")
    for name in ("party", "x", "Friday night.md", "équipe-2.TOML"):
        assert Path(confined(name)) == home / "files" / name
    assert confined("wax-abbey") == "wax-abbey"


@pytest.mark.parametrize("typed", ELSEWHERE + NOT_PLAIN)
def test_anything_else_is_refused_to_a_visitor_alone(typed, monkeypatch):
    assert confined(typed) == typed
    monkeypatch.setenv(VISITOR, "1")
    with pytest.raises(RefusedError, match="plain name"):
        confined(typed)
