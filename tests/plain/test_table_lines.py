"""What the table prints in line mode, besides each line's own reply."""

from contextlib import suppress
from io import StringIO

import pytest

from dungeon_tui.plain.table import LineTable
from dungeon_tui.plain.table_news import CardNews
from tests.seats import say, seated, skirmish


def news_after(table, *lines):
    news = CardNews()
    news.lines(table.snapshot)
    for line in lines:
        say(table, line)
        last = news.lines(table.snapshot)
    return last


def test_a_card_is_given_whole_once_and_then_only_what_changes():
    table = seated("mmm", "hero Ann might=2 mind=1 music=1 items=rope")
    assert CardNews().lines(table.snapshot) == ["Ann: Whole (1 of 5), Might 2/2, Mind 1/1, Music 1/1, rope"]
    assert news_after(table, "set Ann might=1") == ["Ann: Might 1/2"]
    assert news_after(table, "undo") == ["Ann: Might 2/2"]


def test_in_a_fight_it_says_who_has_yet_to_act():
    assert news_after(skirmish(), "Bram wait") == ["Round 1: Ilse to act."]
    assert news_after(skirmish("Bram wait"), "Ilse wait") == ["Round 1: Grok to act."]


def test_gear_is_no_news_as_a_fight_starts_or_ends():
    table = seated("mmm", "hero Ann items=rope")
    assert news_after(table, "foe Grok do=1 states=2", "hurt Grok 1") == ["Foe: Grok: Dead (2 of 2)"]
    table = seated("mmm", "hero Ann items=rope")
    assert news_after(table, "foe Grok do=1 states=2", "hurt Grok 1", "room") == []


@pytest.mark.parametrize(
    ("line", "told"), [("Bram wait", "It stopped after: Bram wait"), ("Bram attack", "It stopped during: Bram attack")]
)
def test_a_table_that_is_opened_again_says_where_it_stopped(line, told, monkeypatch, capsys):
    keyboard = StringIO()
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    with suppress(EOFError):
        LineTable(skirmish(line)).run()
    assert told in capsys.readouterr().out
