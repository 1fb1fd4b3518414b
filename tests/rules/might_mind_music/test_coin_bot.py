"""How the bot scores its options."""

from dungeon_tui.rules.core.bot import Situation
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.bot import BOT
from tests.rules.might_mind_music.parties import hero, inside, party


def test_two_heroes_own_spells_of_one_name_are_scored_apart():
    """One spent point of Mind is not worth the risk of a backfire, while a hex on a strong foe is."""
    mend = Spell(name="Zap", stat="mind", kind="mend", made=True)
    lower = Spell(name="Zap", stat="mind", kind="lower", made=True)
    state = party(hero(1, 2, spells=(mend,)), hero(1, 3, spells=(lower,))).with_point_lost(0, "mind")
    walk = inside(state=state, foes=("ox",))

    def scores(*keys):
        situation = Situation(walk.book, walk.state, walk.crawl.dungeon.rooms[1], False)
        return {key: BOT.score(situation, walk.option(key).action) for key in keys}

    mend_first = scores("cast 0 zap 0", "cast 1 zap 0")
    assert mend_first == scores("cast 1 zap 0", "cast 0 zap 0")
    assert mend_first["cast 0 zap 0"] == 0 < mend_first["cast 1 zap 0"]
