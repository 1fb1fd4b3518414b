"""Newer words, verbs and fields give way to whatever a line meant in the first release."""

import pytest

from dungeon_tui.play.table.commands import ParsedLine
from dungeon_tui.play.table.parser import parse_line
from tests.seats import seated

HEROES = "Go", "Healer", "Giver", "Trask", "Chet", "Conan", "Heroes1", "Bram"


@pytest.fixture(scope="module")
def snapshot():
    heroes = (f"hero {name} cleric hp=9 mana=9 weapons=mace row=front" for name in HEROES)
    return seated("crawler", *heroes, "hero Partridge mage", "foe Foesmith hp=9", typed=False).snapshot


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("Bram c gu", "Bram cast guide"),
        ("heal a", "Healer attack Foesmith"),
        ("give w", "Giver wait"),
        ("go w", "Go wait"),
        ("part w", "Partridge wait"),
        ("con Tr dazed", "condition Trask dazed"),
        ("con Ch strong", "condition Chet strong"),
        ("set Bram m=3", "set Bram mana=3"),
        ("set Bram ma=3", "set Bram mana=3"),
        ("set heroes hp=3", "set Heroes1 hp=3"),
        ("set foes hp=3", "set Foesmith hp=3"),
        ("res", "rest"),
        # These had no meaning, so the newer words can have them.
        ("heal Tr 3", "heal Trask 3"),
        ("heal foes 3", "heal Foesmith 3"),
        ("give Go drum", "give Go drum"),
        ("b check str", "Bram check strength"),
        ("Go trap m", "Go trap mild"),
    ],
)
def test_the_older_reading_wins(snapshot, typed, reading):
    line = parse_line(snapshot, typed)
    assert isinstance(line, ParsedLine)
    assert line.command.reading == reading


@pytest.mark.parametrize(("typed", "keyword"), [("name check str", "name"), ("d t", "dice")])
def test_a_newer_verb_takes_no_line_from_an_older_query(typed, keyword):
    table = seated("crawler", "hero Namer", "hero Dara", typed=False)
    assert parse_line(table.snapshot, typed).keyword.name == keyword
