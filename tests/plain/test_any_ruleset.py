"""Line mode offers the parts that a ruleset has, and leaves out or refuses the rest."""

import io

import pytest

from dungeon_tui.cli import main
from dungeon_tui.storage.shipped.moments import moment_scripts
from dungeon_tui.storage.shipped.parts import has_lesson


@pytest.fixture(autouse=True)
def no_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())


def test_the_title_lists_a_table_and_a_lesson_only_if_there_is_one(ruleset_info, capsys):
    assert main(["--plain"]) == 0
    out = capsys.readouterr().out
    assert f"Quick crawl: {ruleset_info.title}" in out
    assert (f"Run a real table: {ruleset_info.title}" in out) == ruleset_info.has_table
    assert (f"A one-minute lesson: {ruleset_info.title}" in out) == has_lesson(ruleset_info.id)


@pytest.mark.parametrize("command", ["table", "lesson"])
def test_a_missing_part_is_refused_in_one_line(ruleset_info, command, capsys):
    exists = ruleset_info.has_table if command == "table" else has_lesson(ruleset_info.id)
    status = main([command, "--rules", ruleset_info.id, "--plain"])
    expected = (0, "") if exists else (2, f"dungeon-tui: {ruleset_info.title} has no {command}\n")
    assert (status, capsys.readouterr().err) == expected


def test_side_by_side_shows_a_ruleset_s_own_moments_and_its_crawl(ruleset_info, capsys):
    assert main(["compare", "--seed", "a", "--plain"]) == 0
    out = capsys.readouterr().out
    assert out.count(f"\n{ruleset_info.title}: ") == len(moment_scripts(ruleset_info))
    assert f"\n  {ruleset_info.title}: " in out
