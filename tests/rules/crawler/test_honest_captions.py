"""Options, cards and log lines say what will really happen."""

import pytest
from attrs import evolve

from dungeon_tui.play.common.log_lines import log_text
from dungeon_tui.play.common.narration import narrate_briefly
from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.relics import unmet_need
from dungeon_tui.rules.core.views import Stat
from dungeon_tui.rules.crawler.book import Loot
from dungeon_tui.rules.crawler.crawl.loot import GainLoot, TakeWeapon
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.moments import VOCABULARY
from dungeon_tui.rules.crawler.written.specials import ActionSurge
from dungeon_tui.rules.crawler.written.spells.aid import HealingWord
from dungeon_tui.storage.shipped import content
from tests.rules.crawler.parties import BOOK, CRAWLER, MISS, bench, board, hero, party, walk
from tests.rules.crawler.test_brisk_fights import OLD_BOOK, PALADIN, facing
from tests.rules.crawler.test_room_options import BLESSED, CURSED


def crawl_log(events):
    journal = []
    narrate_briefly(journal, events, content.prose(CRAWLER), "a", action_start=0)
    return log_text(journal)


def extras(game):
    return [action for action in game.asking.actions if action.verb == "extra"]


def foe_defences(game):
    return next(card for row in board(game).foes for card in row.cards).lines[2]


@pytest.mark.parametrize(("weapon", "loads"), [("crossbow", True), ("sling", False)])
def test_a_weapon_on_the_floor_says_if_it_needs_reloading(weapon, loads):
    state = party(hero("ranger")).with_visit(weapon=weapon)
    assert ("Reloading takes a whole turn" in TakeWeapon(0).caption(BOOK, state).detail) is loads


@pytest.mark.parametrize(
    ("weapons", "unloaded", "warning"),
    [(["crossbow"], False, "No second attack"), (["crossbow"], True, "No attack"), (["crossbow", "sling"], True, "")],
)
def test_action_surge_warns_when_it_can_give_no_second_attack(weapons, unloaded, warning):
    game = facing(PALADIN, hero("ranger", *weapons, row="back", unloaded=unloaded))
    assert ActionSurge(1).caption(BOOK, game.state).warning.partition(":")[0] == warning


@pytest.mark.parametrize(("lot", "verb", "unsaid"), [(BLESSED, "pray", "Cursed"), (CURSED, "leave", "Blessed")])
def test_enter_prays_only_at_a_shrine_that_is_known_to_be_blessed(lot, verb, unsaid):
    game = walk(party(hero("mage")), Role.SHRINE, lot=lot).enter()
    assert game.asking.default.verb == "leave"
    assert game.take("detect-magic").asking.default.verb == verb
    assert unsaid not in game.option("pray").action.caption(BOOK, game.state).detail


def test_a_long_list_of_extra_missiles_stops_at_the_number_that_is_sure_to_kill():
    # Four missiles do at least 2 each, so 17 HP needs five more at worst.
    assert len(extras(facing(hero("mage"), hp=17).take("magic-missile", 1))) == 5
    assert len(extras(facing(hero("mage"), hp=17, book=OLD_BOOK).take("magic-missile", 1))) == 17


def test_no_extra_missile_is_offered_that_could_do_nothing():
    def cast_at(kind):
        return facing(hero("mage", mana=7), foes=(kind,), hp=12, full_hp=12, armour=0)

    assert len(extras(cast_at("dummy").take("magic-missile", 1))) == 2
    # The lich is braced, so the first three missiles take all that it can lose, and the volley flies unasked.
    assert "Buy more" not in cast_at("lich").take("magic-missile", 1, 1, 1, 1, 1, *MISS).asking.prompt


def test_the_card_of_an_exposed_boss_shows_the_armour_that_is_left():
    game = facing(PALADIN, foes=("lich",), armour=5)
    assert Stat("Armour", 5) in foe_defences(game)
    game.state = evolve(game.state, carried=evolve(game.state.carried, tokens=(Token("its name", "exposed"),)))
    assert Stat("Armour", 2) in foe_defences(game)


@pytest.mark.parametrize(("mana", "wasted"), [(20, True), (19, False)])
def test_a_flask_that_nobody_needs_says_so(mana, wasted):
    played = bench(party(evolve(hero("mage"), mana=mana))).do(GainLoot(Loot(name="a flask", mana=4)))
    assert any("Nobody has room" in line for line in played.log) is wasted


def test_a_spell_on_the_caster_does_not_name_them_twice():
    assert HealingWord(0, 0).caption(BOOK, party(hero("cleric"))).variant == "Cleric on themself"


def test_a_relic_names_the_spell_that_it_needs():
    need = unmet_need(VOCABULARY, BOOK, party(PALADIN), BOOK.relics["glass-wand"])
    assert need == "Of use only if a hero can cast Magic Missile."


def test_weak_spot_says_whom_it_helps():
    game = facing(hero("ranger", "dagger"), armour=2).take("weak-spot")
    assert crawl_log(game.events) == ("Ranger uses Weak Spot on Dummy: only Ranger ignores its armour.",)


def test_a_lost_turn_is_not_joined_to_the_line_before():
    events = [Noted("use-turn-undead", "", "Oda"), Noted("cowered", "", "Ghoul"), Noted("stunned", "", "Bram")]
    assert crawl_log(events) == ("Oda casts Turn Undead.", "Ghoul cowers.", "Bram loses a turn.")
