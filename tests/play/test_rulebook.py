import pytest
from attrs import evolve, fields

from dungeon_tui.play.common import book_entries
from dungeon_tui.play.common.rulebook import lines, look_up, rules_of
from dungeon_tui.rules.crawler.book import Knacks
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped import content
from tests.bench import CRAWLER, FIVE_MINUTE, MMM


@pytest.mark.parametrize(
    ("ruleset_info", "query", "title"),
    [
        *((CRAWLER, word, "Burning Hands and Fire Ball") for word in ("fireball", "Fire-Ball", "“fireballs”?", "c17")),
        (CRAWLER, "wolves", "Wolf"),
        (CRAWLER, "the trolls", "Troll"),
        (CRAWLER, "cut-throat", "Cutthroat"),
        (FIVE_MINUTE, "magicmissiles", "Magic Missile"),
        (FIVE_MINUTE, "goblin_squad", "Goblin Squad"),
        (MMM, "wyrm", "The Wyrm"),
    ],
)
def test_what_was_meant_comes_first(ruleset_info, query, title):
    found = look_up(ruleset_info, query)
    assert (found.rules[0].title, found.remark) == (title, "")


@pytest.mark.parametrize(
    ("ruleset_info", "one", "other"),
    [
        (CRAWLER, "armor", "armour"),
        (FIVE_MINUTE, "defence", "defense"),
        (MMM, "defense", "defence"),
        (FIVE_MINUTE, "hit points", "HP"),
    ],
)
def test_two_spellings_find_the_same(ruleset_info, one, other):
    assert look_up(ruleset_info, one).rules == look_up(ruleset_info, other).rules != []


def test_no_query_gives_the_rules_and_the_books_additions_but_no_foes():
    additions = book_entries.entries(content.book(FIVE_MINUTE))
    assert look_up(FIVE_MINUTE, " ").rules == [*rules_of(FIVE_MINUTE), *additions]


def test_a_miss_names_the_books_that_have_the_word():
    assert look_up(FIVE_MINUTE, "fireball").remark == (
        "No rule of Five-Minute Party mentions that, but the rulebook of Simple Dungeon Crawler does."
    )
    assert "of Five-Minute Party and of Might, Mind & Music do." in look_up(CRAWLER, "marching").remark
    found = look_up(FIVE_MINUTE, "xylophone")
    assert (found.rules, found.remark) == ([], "No rule mentions that.")


def test_a_foe_has_its_numbers_and_traits():
    assert lines(look_up(CRAWLER, "troll").rules[0]) == [
        "Foe Troll",
        "  Addition: 26 HP, Dexterity 6, +4 to hit, 2d8+6 damage and armour 2, in the front row. "
        "Regrows: it heals 5 HP each round, until it is burnt. Grows back every round, until it is burnt.",
    ]
    assert "Thieving: Each miss costs you a potion too." in look_up(FIVE_MINUTE, "grave robbers").rules[0].addition
    assert "Two blows: Strikes twice a round." in look_up(MMM, "bouncer").rules[0].addition
    assert "do +3 damage" in look_up(CRAWLER, "troll", content.book(CRAWLER, "hard")).rules[0].addition


def test_a_foe_is_written_only_while_it_has_the_sources_numbers():
    assert look_up(FIVE_MINUTE, "goblin squad").rules[0].parts == [("Written", "Defense 1, Save 3 and 2 HP. See F5.")]
    book = content.book(FIVE_MINUTE)
    changed = evolve(book, foes={"goblin-squad": evolve(book.foes["goblin-squad"], hp=9, text="")})
    assert look_up(FIVE_MINUTE, "goblin squad", changed).rules[0].parts == [("Addition", "Defense 1, Save 3 and 9 HP.")]


@pytest.mark.parametrize("ruleset_info", RULESETS, ids=lambda ruleset_info: ruleset_info.id)
def test_every_foe_is_found_by_name(ruleset_info):
    for foe in content.book(ruleset_info).foes.values():
        assert f"Foe {foe.name}" in [lines(rule)[0] for rule in look_up(ruleset_info, foe.name).rules[:2]]


def test_every_knack_has_words():
    described = {trait.when for trait in content.rulebook(CRAWLER.id).foes.traits}
    assert {f"foe.knacks.{knack.name}" for knack in fields(Knacks)} <= described
