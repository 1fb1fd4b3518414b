from collections import Counter

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler.bot import BOT
from dungeon_tui.storage.shipped import content
from tests.bench import unsaved
from tests.rules.crawler.parties import CRAWLER

PROSE = content.prose(CRAWLER)
# These only label a sum, or hand on the words of a foe's or a room's own entry.
LABELS = {"damage", "extra-damage", "armour", "healing", "fire", "rest", "missile-count", "magic-missile"}
LABELS |= {"troll-the-dead", "foe-appeared", "regained"}


def fights(seeds):
    """For each fight of sensible play, how often each cue was told."""
    for seed in seeds:
        session, dice, told = unsaved(CRAWLER, seed), RandomStream(str(seed), "dice"), Counter()
        crawl, game = session.crawl, session.game
        while isinstance(choice := crawl.pending(game), Choice):
            fighting = game.state.round
            game, events = crawl.advance(game, BOT.choose(crawl, game, choice), dice.roll)
            told.update(event.cue for event in events if fighting or game.state.round)
            if told and not (game.state.round and game.state.standing):
                yield told
                told = Counter()


def test_a_long_fight_does_not_use_up_any_cue_s_sayings():
    every = list(fights(range(30)))
    assert len(every) > 70
    for cue in {cue for fight in every for cue in fight if PROSE[cue].says} - LABELS:
        long_fight = sorted(fight[cue] for fight in every)[len(every) * 95 // 100]
        assert len(set(PROSE[cue].says)) >= long_fight, cue
