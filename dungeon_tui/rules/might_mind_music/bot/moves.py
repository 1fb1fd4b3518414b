"""Which moves the bot weighs. A fight's menu is long, so the bot lists for itself the few that it could want."""

from collections.abc import Iterable, Iterator

from dungeon_tui.rules.core.bot import best_legal
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.bot.attacks import scored_payments
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.bot.prices import (
    Scored,
    saved_by_fleeing,
)
from dungeon_tui.rules.might_mind_music.bot.scores import saved_by_avoiding, score_action
from dungeon_tui.rules.might_mind_music.bot.spells import (
    scored_casts,
    scored_scrolls,
)
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, ExtraCoinAttempt, attack_attempts, cast_attempts
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import (
    Unnerve,
)
from dungeon_tui.rules.might_mind_music.crawl.bracing import Brace, can_brace
from dungeon_tui.rules.might_mind_music.crawl.fight_on import fight_on
from dungeon_tui.rules.might_mind_music.crawl.fight_options import attempts_by_anyone, ways_round
from dungeon_tui.rules.might_mind_music.crawl.leading import can_lead, lead
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_scrolls, useful_targets
from dungeon_tui.rules.might_mind_music.state import BOSS, Action
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck

_MOST_WEIGHED = 4  # heroes whose moves are compared at once, as a table may seat many
_MOMENTS_OF_USE = {moments.WORDS.used.name, moments.WORDS.used_on_foe.name, moments.WORDS.used_on_ally.name}


def best_of(outlook: Outlook, actions: Iterable[Action]) -> Action | None:
    return best_legal(_scored(outlook, actions), outlook.book, outlook.state)


def _scored(outlook: Outlook, actions: Iterable[Action]) -> list[Scored]:
    return [(score_action(outlook, action), action) for action in actions]


def best_in_a_fight(outlook: Outlook) -> Action | None:
    """Only the best target is attacked, and only the weakest hero reads a scroll. Unpaid attacks are weighed last,
    as anything else that is worth doing beats them."""
    book, state, room = outlook.book, outlook.state, outlook.room
    unpaid_attacks: list[Action] = []
    scored: list[Scored] = []
    for index in state.yet_to_act:
        hero = state.heroes[index]
        unpaid, paid = attack_attempts(book, index, (outlook.target,), room.kin, hero.resources, state.ground)
        unpaid_attacks += unpaid
        if paid:
            scored += scored_payments(outlook, index, paid)
        for spell in hero.spells:
            scored += scored_casts(outlook, index, spell)
    for way in ways_round(state, room):
        if _is_worth_trying(outlook, way):
            scored += _scored(outlook, attempts_by_anyone(book, state, room, way))
    if state.scrolls:
        scored += scored_scrolls(outlook, min(state.yet_to_act, key=lambda hero: state.heroes[hero].might_with_spells))
    if saved_by_fleeing(outlook):
        scored += _scored(outlook, attempts_by_anyone(book, state, room, Flee))
    if outlook.awaited & _MOMENTS_OF_USE:
        scored += _scored(outlook, relic_uses(moments.WORDS, book, state, state.yet_to_act, paged=True))
    if can_brace(book, state):
        scored += _scored(outlook, [Brace(state.yet_to_act[0])])
    best = best_legal(scored, book, state)
    if isinstance(best, Attempt) and can_lead(book, state, best) and _leaves_nothing_to_weigh(outlook, best):
        return lead(best, room.kin)
    return best or best_of(outlook, [*unpaid_attacks, fight_on(book, state, room.kin)])


def _leaves_nothing_to_weigh(outlook: Outlook, attack: Attempt) -> bool:
    """Whether the others would find the target with no defence. In the last room they may still want to pay."""
    openings = outlook.state.foes[outlook.target].openings + attack.openings(outlook.book) + outlook.fight.pace.openings
    return not outlook.at_boss and openings >= outlook.fight.foes[outlook.target].guard


def _is_worth_trying(outlook: Outlook, way: type[StatCheck]) -> bool:
    if way is Unnerve:
        return outlook.fight.foes[BOSS].numbers.do > 1
    return saved_by_avoiding(outlook, way) > 0


def moves_at_table(outlook: Outlook) -> Iterator[Action]:
    """M19: an extra coin, for an item or a point, is the game master's call. So a throw is only made or bought."""
    book, state = outlook.book, outlook.state
    heroes = state.yet_to_act[:_MOST_WEIGHED]
    for hero in heroes:
        resources = state.heroes[hero].resources._replace(items=())
        unpaid, paid = attack_attempts(book, hero, (outlook.target,), "", resources, "")
        attempts = [*unpaid, *paid]
        for spell in state.heroes[hero].spells:
            if spell.kind != "escape":
                attempts += cast_attempts(book, hero, spell, useful_targets(book, state, spell), resources, "")
        yield from (attempt for attempt in attempts if not isinstance(attempt, ExtraCoinAttempt))
    yield from useful_scrolls(book, state, heroes[:1])
    yield from relic_uses(moments.WORDS, book, state, heroes)
