"""M7, M8: the attacks of heroes and of NPCs."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Ability, Book, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool, Toss
from dungeon_tui.rules.might_mind_music.written.defence import Defend
from dungeon_tui.rules.might_mind_music.written.harm import Drop, Dropped, Wound, Wounded
from dungeon_tui.rules.might_mind_music.written.npcs import npc_defence_pool, npc_pool
from dungeon_tui.rules.might_mind_music.written.rounds import must_be_alive, must_stand, waiting_foes
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck


@frozen
class Attack(StatCheck):
    """A hero throws Might. On a success the NPC throws Do, and drops a rung if that fails."""

    rule = "M7"
    occasion = "attack"

    foe: int

    def stat(self, state: State) -> Stat:
        return "might"

    def against(self, state: State) -> str:
        return state.foes[self.foe].name

    def coins(self, book: Book, state: State) -> CoinPool:
        coins = super().coins(book, state)
        coins = coins.modified(*foe_traits.hero_attack_modifier(book, state, state.foes[self.foe], coins.count))
        return coins if state.heroes[self.hero].armed else evolve(coins, unarmed=state.house.unarmed)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        foe = state.foes[self.foe]
        return (_npc_defence_toss(self.foe, self.hero, foe.name, foe.abilities, npc_defence_pool(book, state, foe)),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_alive(state.foes[self.foe])
        yield from foe_traits.must_be_unguarded(state, self.foe)

    def run(self, context: Context) -> None:
        if context.state.heroes[self.hero].quarry != self.foe:
            context.state = context.state.with_hero(self.hero, quarry=self.foe)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        foe = state.foes[self.foe]
        kills = foe.wounds_to_kill <= 1
        stake = Stake("kill" if kills else "wound", Wounded)
        return evolve(
            self._caption("Attack", f"It defends with {npc_defence_pool(book, state, foe)}.", stake),
            variant=foe.name if len(state.living_foes) > 1 else "",
            warning="Its killer drops a rung." if kills and "bursts" in foe.abilities else "",
            target=foe_card(self.foe),
        )


@lru_cache(maxsize=1024)
def _npc_defence_toss(foe: int, attacker: int, who: str, abilities: tuple[Ability, ...], coins: CoinPool) -> Toss:
    failure = (Wound(foe, attacker), *foe_traits.steps_on_wound(abilities, foe, attacker, Drop))
    return Toss(occasion="npc-defence", rule="M7", who=who, coins=coins, failure=failure)


@frozen
class Strike(Action):
    """An NPC attacks with Do, and counts as armed. On a success the hero defends."""

    foe: int
    hero: int
    modifier: int = field(default=0, kw_only=True)
    modifier_reason: str = field(default="", kw_only=True)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        foe = state.foes[self.foe]
        yield from must_be_alive(foe)
        if self.foe not in waiting_foes(book, state):
            yield f"{foe.name} has acted this round"
        yield from must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        state = context.state
        foe = state.foes[self.foe]
        coins = npc_pool(context.book, state, foe).modified(self.modifier_reason, self.modifier)
        struck = foe_traits.heroes_struck(state, foe, self.hero)
        against = "everyone" if len(struck) > 1 else state.heroes[struck[0]].name
        context.state = state.with_foe(self.foe, blows=foe.blows + 1)
        context.enqueue(_npc_attack_toss(self.foe, struck, foe.name, against, foe.abilities, coins))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = (Stake("hurt", Dropped, bad=True),)
        return Caption(label="Attack", stakes=stakes, actor=foe_card(self.foe), target=hero_card(self.hero))


@lru_cache(maxsize=1024)
def _npc_attack_toss(
    foe: int, struck: tuple[int, ...], who: str, against: str, abilities: tuple[Ability, ...], coins: CoinPool
) -> Toss:
    success = (*foe_traits.steps_on_hit(abilities, foe), *(Defend(hero, foe) for hero in struck))
    return Toss(occasion="npc-attack", rule="M7", who=who, against=against, coins=coins, success=success)


class NpcTurn(Step):
    """M6: the next NPC that has yet to act strikes the first standing hero.

    It is a single blow, so that the fight can settle before the next. Repeat it while there are `waiting_foes`.
    """

    def run(self, context: Context) -> None:
        waiting = waiting_foes(context.book, context.state)
        if waiting and context.state.standing:
            context.enqueue(Strike(waiting[0], context.state.standing[0]))
