"""Whole crawls by the bot: what is said in them, and what an added entry does in them."""

import pytest
from attrs import evolve

from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.might_mind_music import RULESET
from dungeon_tui.rules.might_mind_music.book import Band, Item, Npc, Recruit, Spell
from dungeon_tui.rules.might_mind_music.bot import BOT
from dungeon_tui.rules.might_mind_music.crawl.party import ready_party
from dungeon_tui.rules.might_mind_music.state import House
from dungeon_tui.rules.might_mind_music.table import TABLE_RULES
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.rules.might_mind_music.parties import BOOK

PROSE = content.prose(find_ruleset("mmm"))


def played(book, runs):
    """Each choice, the action taken, and what came of it."""
    for seed in map(str, range(runs)):
        crawl, dice = Crawl(RULESET, book, dungeon_for_seed(content.atlas(), seed)), RandomStream(seed, "dice")
        game = crawl.start(House(), quick=True)
        while isinstance(choice := crawl.pending(game), Choice):
            action = BOT.choose(crawl, game, choice)
            game, events = crawl.advance(game, action, dice.roll)
            yield choice, action, events


def test_every_tip_is_one_line_on_something_that_happens():
    tips = content.tips("might-mind-music")
    offered = {action.counted_as for choice, _, _ in played(BOOK, 5) for action in choice.legal}
    assert set(tips.options) <= offered
    assert set(tips.events) <= set(PROSE)
    assert max(map(len, [*tips.options.values(), *tips.events.values()])) <= 76


def with_a_witch(spell, **more):
    witch = Recruit(name="Wren", might=1, mind=3, music=1, items=("dagger", "pitchfork"), spells=("jinx",))
    return evolve(
        BOOK,
        spells={**BOOK.spells, "jinx": spell},
        items={**BOOK.items, "pitchfork": Item(name="pitchfork", helps=("attack",))},
        party=evolve(BOOK.party, ready={**BOOK.party.ready, "sefa": witch}),
        **more,
    )


@pytest.mark.parametrize("kind", ["lower", "raise", "mend", "silence", "scout", "escape", "success"])
def test_an_added_spell_is_cast_by_the_bot_and_known_at_a_table(kind):
    book = with_a_witch(Spell(name="Jinx", stat="mind", kind=kind))
    assert any(action.key.startswith("cast 1 jinx") for _, action, _ in played(book, 40))
    moves = TABLE_RULES.moves(book, ready_party(book, House()), Who(Side.HERO, 1))
    assert [move.words for move in moves if move.known and move.words.startswith("cast")] == ["cast jinx"]


def test_an_added_foe_hero_and_item_turn_up_in_play():
    foes = {**BOOK.foes, "goose": Npc(name="Goose", do=2, states=3)}
    book = with_a_witch(
        BOOK.spells["hex"], foes=foes, bands=(*BOOK.bands, Band(kin="beast", danger=1, foes=("goose",)))
    )
    attacks = (
        event
        for _, _, events in played(book, 60)
        for event in events
        if event.cue.startswith("attack-") and isinstance(event, Rolled)
    )
    helped = ((attack.who, attack.against) for attack in attacks if ("pitchfork", 1) in attack.coins.modifiers)
    assert ("Wren", "Goose") in helped


def test_the_bot_lists_its_own_moves_but_takes_only_those_on_the_menu():
    assert [action for choice, action, _ in played(BOOK, 6) if action not in choice.legal] == []
