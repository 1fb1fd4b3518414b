"""What a pack adds to the book turns up in the crawl, the bot's play and the table's language."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.table_rules import MoveArguments, Side, Who
from dungeon_tui.rules.crawler.book import Power
from dungeon_tui.rules.crawler.bot import BOT
from dungeon_tui.rules.crawler.crawl.party import builder_options, ready_party
from dungeon_tui.rules.crawler.state import House
from dungeon_tui.rules.crawler.table import TABLE_RULES
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from tests.bench import Bench
from tests.rules.crawler.parties import BOOK, CRAWLER, DUMMY, HIT, MISS, board, first, foe_hps, hero, hps, party, walk

BIG = {"big": evolve(DUMMY, name="Big", hp=30), "far": evolve(DUMMY, name="Far", hp=30, row="back")}


def with_spell(works_as, **numbers):
    spell = Power(name="Novelty", classes=("cleric",), works_as=works_as, **{"cost": 2} | numbers)
    return evolve(BOOK, spells=BOOK.spells | {"novelty": spell}, foes=BIG)


def cleric_meets(book, *foes):
    return walk(party(hero("cleric", "mace"), hero("mage", row="back")), foes=foes or ("big",), book=book).enter()


def novelty(game):
    return [action for action in game.asking.legal if action.counted_as == "novelty"]


def test_a_spell_has_its_own_name_cost_and_dice_and_its_model_s_rules():
    game = cleric_meets(with_spell("fire-ball", dice=Dice(2, 8)), "big", "far")
    at_back, at_front = novelty(game)
    caption = at_front.caption(game.book, game.state)
    assert (caption.label, caption.cost, caption.detail) == ("Novelty", "2 mana", "2d8 to that row.")
    assert caption.warning == "Burns Cleric too!"
    game.do(at_back, 8, 7)
    assert (foe_hps(game), first(game).mana, "Novelty" in game.log[0]) == ([30, 15], 18, True)


def test_it_takes_the_numbers_that_it_leaves_out_from_its_model():
    game = cleric_meets(with_spell("magic-missile", dice=Dice(1, 12)))
    assert foe_hps(game.do(novelty(game)[0], 1).take("decline", 12, 1, 1, 1)) == [15]


def test_a_lasting_spell_keeps_its_own_amount():
    game = cleric_meets(with_spell("fog-cloud", amount=-5))
    assert hps(game.do(novelty(game)[0]).take("wait", 5, 5)) == [20, 20]
    game = cleric_meets(with_spell("guide", amount=5))
    game.state = game.state.with_hero(1, weapons=("sling",))
    assert foe_hps(game.do(novelty(game)[0]).take("attack 1", *MISS, 3, *MISS)) == [27]


def test_spells_for_between_fights_are_offered_there():
    game = walk(party(hero("cleric", hp=1, full_hp=20)), Role.CAMP, book=with_spell("healing-word", dice=Dice(1, 12)))
    assert hps(game.do(novelty(game)[0], 12)) == [13]
    game = walk(party(hero("cleric")), Role.CACHE, book=with_spell("detect-magic")).enter()
    assert game.do(novelty(game)[0]).state.potions == 1


def test_the_bot_casts_one_that_is_worth_it_and_not_one_that_is_not():
    def chosen(dice):
        game = walk(party(hero("cleric", "mace")), foes=("big",), book=with_spell("magic-missile", dice=dice)).enter()
        return BOT.choose(game.crawl, CrawlState(game.state, game.progress), game.asking).counted_as

    assert chosen(Dice(2, 6)) == "novelty" != chosen(Dice(1, 1, -1))


@pytest.mark.parametrize("model", BOOK.spells)
def test_a_table_casts_one_that_works_as_any_shipped_spell(model):
    book, state = with_spell(model), cleric_meets(with_spell(model)).state
    moves = {move.words: move for move in TABLE_RULES.moves(book, state, Who(Side.HERO, 0))}
    action = moves["cast novelty"].make(MoveArguments(targets=(0,), choice="front"))
    assert (moves["cast novelty"].known, action.verb, action.caption(book, state).label) == (True, model, "Novelty")


def test_a_foe_of_five_lines_is_fought_and_has_a_picture():
    game = walk(party(hero("mage"))).enter()
    assert board(game).cards[-1].art
    assert foe_hps(game.take("attack", *HIT)) == [0]


def test_a_pack_s_class_weapon_and_spell_are_built_and_played(tmp_path):
    (pack := tmp_path / "monk.toml").write_text(
        """format = 1
        [crawler.classes.monk]
        like = "cleric"
        name = "Monk"
        [crawler.weapons.staff]
        name = "Staff"
        classes = ["monk"]
        row = "front"
        damage = "d6"
        [crawler.spells.novelty]
        name = "Palm of Fire"
        works_as = "burning-hands"
        classes = ["monk"]
        cost = 1
        """
    )
    book = add_packs(SHIPPED, [pack]).book(CRAWLER)
    builder = Bench("crawler", ready_party(book, House()), book)
    for key in ("choose-class 0 monk", "pick-weapon 0 0 staff"):
        builder.do(next(action for action in builder_options(book, builder.state) if action.key == key))
    game = walk(builder.state, book=book).enter()
    assert (game.option("attack 0 0 staff").barred, len(novelty(game))) == ("", 1)
