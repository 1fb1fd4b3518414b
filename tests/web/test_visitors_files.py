"""Every place where a path can be typed keeps a visitor to their own folder."""

import pytest

from dungeon_tui.play.compare.terms import read_terms
from dungeon_tui.storage.shelf import VISITOR
from dungeon_tui.storage.visitor import FILES
from tests.seats import refused, say, seated
from tests.ui.driving import playing


@pytest.fixture
def own(home, monkeypatch):
    (home / FILES).mkdir(parents=True)
    monkeypatch.setenv(VISITOR, "1")
    return home / FILES


def test_the_table_reads_and_writes_only_the_visitor_s_files(own, tmp_path):
    table = seated("five-minute", "ready", "save ours", "export night")
    assert sorted(path.name for path in own.iterdir()) == ["night.md", "ours.toml"]
    assert "Bram" in say(seated("five-minute"), "load ours")
    hosts = (own / "ours.toml").rename(tmp_path / "hosts.toml")
    before = hosts.read_bytes()
    for path in (hosts, "../../hosts.toml"):
        assert "plain name" in refused(seated("five-minute"), f"load {path}")
        for verb in ("!save", "!export"):
            assert "plain name" in refused(table, f"{verb} {path}")
    assert hosts.read_bytes() == before


async def test_side_by_side_loads_no_pack_of_the_host_s(own, tmp_path):
    (tmp_path / "p.toml").write_text("format = 1\nfive-minute.party.potions = 4", encoding="utf-8")
    async with playing(terms=read_terms("a")) as player:
        await player.press("shift+tab", "p", *"./p.toml", "enter")
        assert "No: in a browser" in player.text
