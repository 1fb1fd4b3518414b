import pytest
from attrs import evolve, fields

from dungeon_tui.play.rulebook import lines, look_up, rules_of
from dungeon_tui.rules.crawler.book import Knacks
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import content

FIVE, MMM, CRAWLER = RULESETS


@pytest.mark.parametrize(
    ("listing", "query", "title"),
    [
        *((CRAWLER, word, "Burning Hands and Fire Ball") for word in ("fireball", "Fire-Ball", "“fireballs”?", "c17")),
        (CRAWLER, "wolves", "Wolf"),
        (CRAWLER, "the trolls", "Troll"),
        (CRAWLER, "cut-throat", "Cutthroat"),
        (FIVE, "magicmissiles", "Magic Missile"),
        (FIVE, "goblin_squad", "Goblin Squad"),
        (MMM, "wyrm", "The Wyrm"),
    ],
)
def test_what_was_meant_comes_first(listing, query, title):
    found = look_up(listing, query)
    assert (found.rules[0].title, found.remark) == (title, "")


@pytest.mark.parametrize(
    ("listing", "one", "other"),
    [
        (CRAWLER, "armor", "armour"),
        (FIVE, "defence", "defense"),
        (MMM, "defense", "defence"),
        (FIVE, "hit points", "HP"),
    ],
)
def test_two_spellings_find_the_same(listing, one, other):
    assert look_up(listing, one).rules == look_up(listing, other).rules != []


def test_no_query_gives_the_rules_alone():
    assert look_up(FIVE, " ").rules == rules_of(FIVE)


def test_a_miss_names_the_books_that_have_the_word():
    assert look_up(FIVE, "fireball").remark == (
        "No rule of Five-Minute Party mentions that, but the rulebook of Simple Dungeon Crawler does."
    )
    assert "of Five-Minute Party and of Might, Mind & Music do." in look_up(CRAWLER, "candle").remark
    found = look_up(FIVE, "xylophone")
    assert (found.rules, found.remark) == ([], "No rule mentions that.")


def test_a_foe_has_its_numbers_and_traits():
    assert lines(look_up(CRAWLER, "troll").rules[0]) == [
        "Foe Troll",
        "  Addition: 26 HP, Dexterity 6, +4 to hit, 2d8+6 damage and armour 2, in the front row. "
        "Regrows: it heals 5 HP each round, until it is burnt. Grows back every round, until it is burnt.",
    ]
    assert "Thieving: Each miss costs you a potion too." in look_up(FIVE, "grave robbers").rules[0].addition
    assert "Two blows: Strikes twice a round." in look_up(MMM, "bouncer").rules[0].addition
    assert "do +3 damage" in look_up(CRAWLER, "troll", content.book(CRAWLER, "hard")).rules[0].addition


def test_a_foe_is_written_only_while_it_has_the_sources_numbers():
    assert look_up(FIVE, "goblin squad").rules[0].parts == [("Written", "Defense 1, Save 3 and 2 HP. See F5.")]
    book = content.book(FIVE)
    changed = evolve(book, foes={"goblin-squad": evolve(book.foes["goblin-squad"], hp=9, text="")})
    assert look_up(FIVE, "goblin squad", changed).rules[0].parts == [("Addition", "Defense 1, Save 3 and 9 HP.")]


@pytest.mark.parametrize("listing", RULESETS, ids=lambda listing: listing.id)
def test_every_foe_is_found_by_name(listing):
    for foe in content.book(listing).foes.values():
        assert f"Foe {foe.name}" in [lines(rule)[0] for rule in look_up(listing, foe.name).rules[:2]]


def test_every_knack_has_words():
    described = {trait.when for trait in content.rulebook(CRAWLER.id).foes.traits}
    assert {f"foe.knacks.{knack.name}" for knack in fields(Knacks)} <= described
