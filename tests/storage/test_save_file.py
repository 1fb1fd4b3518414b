"""How a save gets to the disk: off the key's path, whole at every moment, and no dearer for a long log."""

import os
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dungeon_tui.play import resume
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.files import atomic_write
from dungeon_tui.storage.files.atomic_write import previous_of
from dungeon_tui.storage.user import save_files, table_format
from dungeon_tui.storage.user.save_files import SaveFile
from tests.seats import say


def test_a_later_save_is_not_even_made_until_the_flush_and_the_flush_does_not_wait_for_the_disk(monkeypatch):
    file, made, disk = SaveFile.new("x"), [], threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait())
    file.write_later(lambda: made.append(1) or "one")
    assert not made
    file.flush()
    assert (made, file.path.exists()) == ([1], False)
    disk.set()
    assert (file.close(), file.path.read_text()) == ("", "one")


@pytest.mark.parametrize("flushed", [True, False])
def test_only_one_save_is_ever_behind(flushed):
    file = SaveFile.new("x")
    file.keep("0")
    for number in range(1, 6):
        file.write_later(lambda number=number: str(number))
        assert file.path.read_text() == str(number - 1)
        if flushed:
            file.flush()
    file.close()
    assert (file.path.read_text(), previous_of(file.path).read_text()) == ("5", "4")


def test_a_later_save_that_fails_warns_and_one_that_works_clears_the_error(home):
    home.write_text("a file in the folder's place")
    file, warnings = SaveFile.new("x"), []
    file.write_later(lambda: "one")
    file.flush(warnings.append)
    assert file.write_later(lambda: "two").startswith(f"Cannot save in {home}")
    assert warnings == [file.error]
    home.unlink()
    assert (file.close(), file.path.read_text()) == ("", "two")


def test_a_save_too_large_to_open_again_never_replaces_one_that_does():
    file = SaveFile.new("x")
    file.keep("one")
    assert "larger than the limit of 32 MB" in file.keep((b"#" * 2**20,) * 32 + (b"#",))
    assert file.path.read_text() == "one"


def test_a_new_save_is_locked_from_its_first_write_even_on_a_thread():
    file = SaveFile.new("x")
    file.write_later(lambda: "one")
    file.flush()
    file.write_later(lambda: "two")
    with pytest.raises(RefusedError, match="open in another copy"):
        SaveFile(file.path)
    file.close()
    SaveFile(file.path).close()


def test_a_finished_crawl_leaves_nothing_on_the_shelf(home):
    file = SaveFile.new("x")
    file.keep("one")
    file.write_later(lambda: "two", finished=True)
    file.flush()
    file.close()
    assert (list((home / "saves").iterdir()), list((home / "finished").iterdir())) == ([], [file.path])


def test_a_disk_with_no_hard_links_keeps_the_previous_save_too(monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    file = SaveFile.new("x")
    assert [file.keep("one"), file.keep("two")] == ["", ""]
    assert (previous_of(file.path).read_text(), file.path.read_text()) == ("one", "two")


@pytest.mark.parametrize("shared", [0, atomic_write.WORTH_REUSING], ids=["short", "long"])
def test_the_save_and_the_previous_one_are_whole_at_every_step_of_a_write(monkeypatch, shared):
    file, start, seen = SaveFile.new("x"), b"#" * shared, []
    for end in (b"one", b"two", b"three"):
        file.keep((start, end))

    def watched(step):
        def watch(*arguments, **more):
            result = step(*arguments, **more)
            present, previous = (path.read_bytes().removeprefix(start) for path in (file.path, previous_of(file.path)))
            seen.append((tuple(save_files.recent()), present, previous))
            return result

        return watch

    for owner, name in [(Path, "replace"), (Path, "unlink"), (Path, "hardlink_to"), (os, "fsync")]:
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    file.keep((start, b"4"))
    assert list(dict.fromkeys(seen)) == [
        ((file.path,), b"three", b"two"),
        ((file.path,), b"three", b"three"),
        ((file.path,), b"4", b"three"),
    ]


@pytest.mark.parametrize("shared", [0, atomic_write.WORTH_REUSING], ids=["short", "long"])
def test_a_write_that_fails_costs_neither_the_save_nor_the_previous_one(monkeypatch, shared):
    def full(_):
        raise OSError(28, "No space left on device")

    file, start = SaveFile.new("x"), b"#" * shared
    for end in (b"one", b"two", b"three"):
        file.keep((start, end))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in file.keep((start, b"4"))
    assert (file.path.read_bytes(), previous_of(file.path).read_bytes()) == (start + b"three", start + b"two")
    file.keep((start, b"5"))
    assert (file.path.read_bytes(), previous_of(file.path).read_bytes()) == (start + b"5", start + b"three")


def test_a_previous_copy_that_something_else_has_changed_is_not_built_on():
    file, start = SaveFile.new("x"), b"#" * atomic_write.WORTH_REUSING
    file.keep((start, b"one"))
    file.keep((start, b"two"))
    previous_of(file.path).write_bytes(b"spoiled")
    for end in (b"three", b"four", b"five"):
        file.keep((start, end))
        assert file.path.read_bytes() == start + end


def test_a_line_at_a_long_table_writes_out_one_beat_and_puts_only_the_end_on_disk(monkeypatch):
    table = open_table(RULESETS[0], "long")
    for number in range(2000):
        table._log.add(table_format.LogRecord("note", (LogEntry("note", f"{number:0200}"),), aside=True))
    say(table, "ready", "note zero", "note one")
    sizes, beats, write, entry = [], [], atomic_write.write_synced, table_format.crawl_format.array_item
    monkeypatch.setattr(atomic_write, "write_synced", lambda *a: sizes.append(sum(map(len, a[1]))) or write(*a))
    monkeypatch.setattr(
        table_format.crawl_format, "array_item", lambda name, item: beats.append(name) or entry(name, item)
    )
    say(table, "note two", "foe goblin", "undo", "redo")
    assert beats.count("beats") == 3
    assert max(sizes) < 300 * table_format.PAGE < table.file.path.stat().st_size / 6
    assert table.file.path.read_text("utf-8") == table.text()
    table.close()
    assert set(table.file.path.parent.iterdir()) == {table.file.path, previous_of(table.file.path)}


LINES = ["note Zoë", "roll d6", "set party potions+=1", "undo", "undo", "redo", "dice", "name other", "Bram save", "3"]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(LINES), min_size=15, max_size=30))
def test_whatever_is_reused_the_file_is_the_table(tmp_path_factory, monkeypatch, lines):
    monkeypatch.setenv("DUNGEON_TUI_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setattr(atomic_write, "WORTH_REUSING", 1)
    monkeypatch.setattr(table_format, "PAGE", 2)
    table = open_table(RULESETS[0], "paged")
    for line in ["ready", *lines]:
        run_line(table, line)
        assert table.file.path.read_text("utf-8") == table.text()
    again = resume.load(table.file.path)
    assert (again.beats, again.snapshot) == (table.beats, table.snapshot)
