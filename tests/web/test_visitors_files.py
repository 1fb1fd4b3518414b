"""Every place where a path can be typed keeps a visitor to their own folder, and nothing shows where that is."""

from pathlib import Path

import pytest

from dungeon_tui.play import resume
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.save_files import VISITOR
from dungeon_tui.storage.user.visitor import FILES, HOME
from tests.seats import refused, say, seated
from tests.ui.driving import playing


@pytest.fixture
def own(home, monkeypatch):
    """The visitor's files, with this process set up as the server sets up their game."""
    (home / FILES).mkdir(parents=True)
    monkeypatch.setenv(VISITOR, "1")
    monkeypatch.setenv("DUNGEON_TUI_HOME", HOME)
    monkeypatch.chdir(home / FILES)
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
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("shift+tab", "p", *"./p.toml", "enter")
        assert "No: in a browser" in player.text


def test_replies_and_the_log_name_a_file_as_the_visitor_typed_it(own):
    table = seated("five-minute", "ready")
    assert say(table, "save ours") == "Sent ours.toml to your browser, which may ask whether to keep it."
    assert refused(table, "save ours").startswith("ours.toml exists")
    assert refused(table, "load theirs").startswith("theirs.toml: No such file")
    (own / "torn.toml").write_text("[[heroes", encoding="utf-8")
    assert refused(table, "load torn").startswith("torn.toml: not valid TOML")
    loaded = seated("five-minute", "load ours")
    assert loaded.latest.line == "load ours.toml"
    say(loaded, "export night")
    assert str(own) not in (own / "night.md").read_text("utf-8")


def test_a_damaged_or_busy_save_is_named_without_the_host_s_folders(own, tmp_path):
    table = open_table(None, "ours")
    say(table, "ready", "room")
    with pytest.raises(RefusedError, match="open in another copy") as busy:
        open_table(None, "ours")
    table.close()
    save_files.latest().write_text("torn", encoding="utf-8")
    with pytest.raises(resume.DamagedSaveError, match="from the save before") as damaged:
        resume.resume()
    for refusal in (busy.value, damaged.value):
        assert "table-ours" in str(refusal)
        assert str(tmp_path) not in str(refusal)


def test_warnings_about_saving_and_settings_leave_out_the_host_s_folders(own, home):
    (home / "saves").touch()
    table = open_table(None, "ours")
    say(table, "ready")
    assert table.save_error.startswith(f"Cannot save in {Path(HOME, 'saves')}: ")
    table.close()
    (home / "settings.toml").write_text("theme =", encoding="utf-8")
    assert Preferences().trouble.startswith(f"{Path(HOME, 'settings.toml')}: not valid TOML")


async def test_side_by_side_names_a_pack_without_the_host_s_folders(own):
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("shift+tab", "p", *"mine", "enter")
        assert "No: mine: " in player.text
