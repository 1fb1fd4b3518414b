"""D8: the moves that need no thought, which Enter takes or the party makes unasked."""

from collections.abc import Container
from typing import Any

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.room_actions import Cross, Pray
from dungeon_tui.rules.crawler.crawl.rooms import LEAVE
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.written.attack import Attack, ToHit
from dungeon_tui.rules.crawler.written.powers import Spell
from dungeon_tui.rules.crawler.written.spells.aid import DetectMagic, SpeakWithDead

CLEARLY_RISKIER = 1 / 4  # the chance of a fall that rules a hero out


def is_worth_making(book: Book, state: State, attack: Attack) -> bool:
    """Whether the attack can hit and hurt, and a hit would not bring its own hero down."""
    blow = attack.blow(book, state)
    can_hit = ToHit(blow).dice_call(book, state).share > 0 or moments.HERO_WOULD_MISS.granted_by(
        book, state, blow.occasion(book)
    )
    return bool(can_hit) and any(blow.losses(book, state)) and blow.recoil(book, state) < state.heroes[attack.hero].hp


class CarefulChoice(Choice):
    """Its default is a known blessing, or else the first plain move that is not hopeless or needlessly deadly."""

    @property
    def default(self) -> steps.Action[Any, Any]:
        book, state = self._book, self._state
        for action in self.actions:
            if isinstance(action, Pray) and action.is_known_blessing(state):
                return action
        plain = (action for action in self.actions if action.plain and not action.objection(book, state))
        first = super().default
        if isinstance(first, Cross):
            crossings = [action for action in plain if isinstance(action, Cross)]
            return min(crossings, key=lambda crossing: crossing.fall_chance(book, state))
        if not isinstance(first, Attack):
            return first
        return next(
            action for action in plain if not isinstance(action, Attack) or is_worth_making(book, state, action)
        )

    def foregone(self, anywhere: Container[steps.Action[Any, Any]]) -> Action | None:
        book, state = self._book, self._state
        if crossings := [action for action in self.actions if isinstance(action, Cross)]:
            has_relic_to_use = any(isinstance(action, UseRelic) for action in self.actions)
            return None if has_relic_to_use else _obvious_crossing(book, state, crossings)
        looks = (action for action in self.actions if isinstance(action, (DetectMagic, SpeakWithDead)))
        look = next((spell for spell in looks if not spell.objection(book, state)), None)
        if look and _is_cheap(book, state, look):
            return look
        prayer = next((action for action in self.actions if isinstance(action, Pray)), None)
        if prayer is None or not state.visit.detected:
            return None
        others = [action for action in self.legal if action not in (prayer, LEAVE)]
        if prayer.is_known_blessing(state):
            return None if others else prayer  # Mana that is spent first may come back with the blessing.
        return LEAVE if all(action in anywhere for action in others) else None


def _is_cheap(book: Book, state: State, spell: Spell) -> bool:
    """Whether it costs a point at most, and leaves its caster a third of their mana."""
    caster, cost = state.heroes[spell.hero], spell.cost(book, state)
    return cost <= 1 and 3 * (caster.mana - cost) >= caster.full_mana


def _obvious_crossing(book: Book, state: State, crossings: list[Cross]) -> Cross | None:
    """The safest hero's, if they cannot fall, and nobody else has a case for going."""
    safest, *others = sorted(crossings, key=lambda crossing: crossing.fall_chance(book, state))
    hero, risk, loss = state.heroes[safest.hero], safest.fall_chance(book, state), safest.mean_loss(book, state)
    if risk:
        return None
    for other in others:
        is_no_better = other.mean_loss(book, state) >= loss and state.heroes[other.hero].hp <= hero.hp
        if not is_no_better and other.fall_chance(book, state) < CLEARLY_RISKIER:
            return None
    return safest
