"""Making up a seed, for a dungeon that is unlike the last two."""

import random
from typing import Any

from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.user import recent
from dungeon_tui.storage.user.recent import Dealt

AVOIDED = 2  # how many of the crawls before it a new one differs from
SEED_TRIES = 60
_SEED_WORDS = ("ash", "bone", "brass", "damp", "ember", "flint", "gloom", "moss", "rust", "salt", "soot", "tallow")


def random_seed() -> str:
    return f"{random.choice(_SEED_WORDS)}-{random.randrange(10_000)}"


def fresh_seed(ruleset_info: RulesetInfo, content_set: ContentSet, house: Any) -> str:
    """A random seed with neither the theme nor the boss of the last crawls, as far as the content allows."""
    last = recent.read()[-AVOIDED:]
    if not last or content_set.adventure:
        return random_seed()
    repeats = {}
    for _ in range(SEED_TRIES):
        seed = random_seed()
        # Relics and stories change neither the theme nor the boss, and a map is quicker to make without them.
        dungeon = dungeon_for_seed(content_set.atlas, seed, relics=False)
        theme, boss = _dealt(Crawl(ruleset_info.ruleset(), content_set.book(ruleset_info), dungeon), house)
        repeats[seed] = sum((theme == earlier.theme) + (boss == earlier.boss) for earlier in last)
        if not repeats[seed]:
            break
    return min(repeats, key=repeats.__getitem__)


def remember(crawl: Crawl, house: Any) -> None:
    """Note a crawl that has just begun, for `fresh_seed` to avoid. An adventure is not dealt, so it is left out."""
    if not crawl.dungeon.plot:
        recent.write([*recent.read(), _dealt(crawl, house)][-AVOIDED:])


def boss_name(crawl: Crawl, house: Any) -> str:
    """Each ruleset fills a room in its own way, so a ready party is sent in to see who is there."""
    rules = crawl.ruleset
    lair = next(room for room in crawl.dungeon.rooms if room.role is Role.BOSS)
    context = StepContext(crawl.book, rules.ready_party(crawl.book, house), throw=RandomStream("", "boss").roll)
    context.run_steps(rules.enter(lair))
    foes = [card for row in rules.board(crawl.book, context.state, None).foes for card in row.cards]
    return max(foes, key=lambda card: card.boss).name if foes else lair.name


def _dealt(crawl: Crawl, house: Any) -> Dealt:
    return Dealt(crawl.dungeon.name, boss_name(crawl, house))
