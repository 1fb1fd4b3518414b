import pytest

from dungeon_tui.play.table.keywords import foes


@pytest.fixture(autouse=True)
def brief_danger(monkeypatch):
    """Tests that try every line or menu entry would otherwise wait for each `danger`."""
    monkeypatch.setattr(foes, "DANGER_SECONDS", 0.02)
