"""The log has enough different words for the fights that really happen."""

from collections import Counter, defaultdict

from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.five_minute.bot import BOT
from dungeon_tui.rules.five_minute.state import House
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.rules.five_minute.parties import BOOK


def test_a_long_fight_does_not_run_out_of_sayings():
    rules = find_ruleset("five-minute")
    uses = defaultdict(list)
    for seed in map(str, range(150)):
        crawl = Crawl(rules.ruleset(), BOOK, dungeon_for_seed(content.atlas(), seed))
        dice = RandomStream(seed, "dice")
        game = crawl.start(House(), quick=True)
        rooms = []
        while isinstance(asked := crawl.pending(game), Choice):
            action = BOT.choose(crawl, game, asked)
            if isinstance(action, Door):
                rooms.append(Counter())
            game, events = crawl.advance(game, action, dice.roll)
            if rooms:
                rooms[-1].update(event.cue for event in events)
        for cues in rooms:
            for cue, count in cues.items():
                uses[cue].append(count)
    # There must be a new saying each time in 95% of the rooms where a cue comes up.
    needed = {cue: sorted(counts)[len(counts) * 95 // 100] for cue, counts in uses.items()}
    sayings = {cue: len(set(content.prose(rules)[cue].says)) for cue in needed}
    assert needed["melee"] > 5
    assert {cue: count for cue, count in needed.items() if 0 < sayings[cue] < count} == {}
