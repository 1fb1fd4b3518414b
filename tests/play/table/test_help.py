import pytest

from dungeon_tui.play.table.keywords.known import KEYWORDS
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.parser import parse_line
from tests.seats import say, seated


@pytest.mark.parametrize("seed", [None, "ember"])
def test_the_ten_lines_fit_80_columns_and_are_lines_of_this_table(shipped_ruleset_info, seed):
    table = new_table(shipped_ruleset_info, "test", typed_dice=True, seed=seed)
    ten = say(table, "help").partition("\n\n")[0].splitlines()[1:]
    assert (len(ten), max(map(len, ten)) <= 78) == (10, True)
    for line in (text[:25].strip() for text in ten):
        if line == "fight":
            say(table, "stage Grok")
        if "attack" in line:
            say(table, "foe Zed")
            line = line.replace("attack", "attack Zed")
        if not line.startswith(("danger", "choose", "watch")):  # These are slow, hang on the room, or write a save.
            parse_line(table.snapshot, line)
        if line in ("ready", "room", "fight"):
            say(table, line)
            while table.asking:
                say(table, "roll")


def test_every_word_has_an_example_and_any_other_text_gets_the_list():
    table = seated("crawler")
    for word, keyword in KEYWORDS.items():
        usage, _, example = say(table, f"help {word}").splitlines()[:3]
        assert (usage, example.split()[2]) == (keyword.usage, word)
    assert "Bram attack" in say(table, "help attack")
    assert "An evening in ten lines" in say(table, 'help "me: please')


@pytest.mark.parametrize("name", ["Name", "Save", "Load", "Go"])
def test_a_hero_named_like_a_keyword_can_be_played_from_the_menu(name):
    table = seated("crawler", f"hero {name}", f"give {name} a rope", typed=False)

    def lines(items):
        return [line for item in items for line in (item.line, *lines(item.more))]

    offered = lines(menu_items(table, table.snapshot.everyone[name]))
    for verb in " check ", " drop ":
        before = len(table.beats)
        say(table, next(line for line in offered if verb in line))
        assert (len(table.beats), table.name) == (before + 1, "test")


def test_the_menu_leads_with_what_the_moment_needs():
    def first(*lines):
        say(table, *lines)
        return menu_items(table, next(iter(table.snapshot.everyone.values()), None))[0].key

    table = seated("crawler", typed=False)
    assert [first(), first("ready", "stage goblin"), first("fight")] == ["h", ">", "a"]
