"""The game starts quickly because each command imports only what it needs."""

import subprocess
import sys

from tests.terminal import ROOT

SLOW_AND_SELDOM_NEEDED = "play.table", "plain", "storage.packs.loading", "analysis.coach", "analysis.workers"


def imported_by(*modules):
    """The game's own modules that importing these brings in, without the package's name."""
    code = f"import sys, {', '.join(f'dungeon_tui.{module}' for module in modules)}; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    return [name.removeprefix("dungeon_tui.") for name in names if name.startswith("dungeon_tui.")]


def test_what_the_title_needs_brings_no_game_with_it():
    unwanted = *SLOW_AND_SELDOM_NEEDED, "play.crawl.session", "rules.core.ruleset", "analysis"
    assert [
        name for name in imported_by("cli", "play.preferences", "play.crawl.daily") if name.startswith(unwanted)
    ] == []


def test_starting_a_crawl_brings_no_table_line_mode_packs_or_coach():
    assert [name for name in imported_by("cli.crawl") if name.startswith(SLOW_AND_SELDOM_NEEDED)] == []


def test_the_first_door_brings_no_dialogs_or_checks_of_saves():
    unwanted = "ui.dialogs", "ui.crawl.combat", "play.common.rulebook", "play.crawl.loading", "rules.core.pack_checks"
    imported = imported_by("cli.crawl", "ui.launch", "ui.crawl.exploration")
    assert [name for name in imported if name.startswith(unwanted)] == []


def test_an_export_brings_no_readers_or_checks_of_packs():
    unwanted = "storage.packs.merging", "rules.core.adventures.checks", "rules.core.pack_checks"
    assert [name for name in imported_by("storage.adventures.loading") if name.startswith(unwanted)] == []


def test_going_on_with_a_crawl_brings_no_table():
    imported = imported_by("play.resume", "ui.title.save_summary", "cli.closing")
    assert [name for name in imported if name.startswith("play.table")] == []
