import pytest

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user.save_files import VISITOR
from dungeon_tui.storage.user.visitor import confined

ELSEWHERE = ("../party", "..", "/party", "~", "~/party", "saves/x.toml", "..\\party", "C:party", "party.toml:x")
NOT_PLAIN = ("", ".toml", "random.py", "party.toml\n", "a\0", "NUL", "com1.toml", "nul .md", "x" * 41, "1..2")


def test_a_visitor_s_plain_name_is_a_file_of_their_own_or_a_shipped_pack(monkeypatch):
    monkeypatch.setenv(VISITOR, "1")
    for name in ("party", "x", "Friday night.md", "équipe-2.TOML", "evening 1.5", "evening 1.5.md", "wax-abbey"):
        assert confined(name) == name


@pytest.mark.parametrize("typed", ELSEWHERE + NOT_PLAIN)
def test_anything_else_is_refused_to_a_visitor_alone(typed, monkeypatch):
    assert confined(typed) == typed
    monkeypatch.setenv(VISITOR, "1")
    with pytest.raises(RefusedError, match="plain name"):
        confined(typed)
