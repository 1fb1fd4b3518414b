import random

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler.bot import BOT
from dungeon_tui.rules.crawler.crawl.plain_moves import CarefulChoice
from dungeon_tui.rules.crawler.written.spells.damage import FireBall
from tests.bench import unsaved
from tests.rules.crawler.parties import CRAWLER
from tests.rules.crawler.playouts import last_stand
from tests.rules.test_conformance import random_house

SEEDS = 12
LONGEST = 400  # decisions


def test_the_bot_finishes_with_any_party_and_house_and_chooses_alike_from_a_full_list():
    for seed in range(SEEDS):
        chance, dice = random.Random(seed), RandomStream(str(seed), "dice")
        session = unsaved(CRAWLER, seed, quick=False, house=random_house(CRAWLER, chance))
        crawl, game = session.crawl, session.game
        for _ in range(LONGEST):
            if not isinstance(choice := crawl.pending(game), Choice):
                break
            if game.progress.stage in (Stage.PARTY, Stage.FORMATION):
                move = chance.choice(choice.legal) if chance.random() < 0.9 else choice.default
            else:
                move = BOT.choose(crawl, game, choice)
                assert move in choice.actions
                assert move == BOT.choose(crawl, game, CarefulChoice.among("", choice.actions, crawl.book, game.state))
            game, _ = crawl.advance(game, move, dice.roll)
        assert not isinstance(choice, Choice), seed


def test_the_bot_does_not_burn_the_last_of_the_party():
    game = last_stand("pack", (17, 17, 17, 0, 0), Ilse=(7, 6))
    assert FireBall(3, "front") in game.asking.legal
    assert BOT.choose(game.crawl, CrawlState(game.state, game.progress), game.asking) != FireBall(3, "front")
