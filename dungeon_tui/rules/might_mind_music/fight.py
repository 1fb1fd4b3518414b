"""M6, M7: rounds, and the blows of both sides. Nothing here starts a round by itself."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music import abilities, tricks
from dungeon_tui.rules.might_mind_music.book import Ability, Book, Stat
from dungeon_tui.rules.might_mind_music.coins import Feat, Handful, Toss, must_stand
from dungeon_tui.rules.might_mind_music.defence import Defend
from dungeon_tui.rules.might_mind_music.harm import Dropped, Wound, Wounded
from dungeon_tui.rules.might_mind_music.state import Action, Foe, Now, State, Step

_WRITTEN_ABILITIES = {"pack": "M13", "entitled": "M14", "hold": "M15"}


@frozen
class FoeAppeared(Event):
    foe: str
    text: str
    under: tuple[str, ...]

    @property
    def cue(self) -> str:
        return "foe-appeared" if self.text else "foe-named"

    @property
    def rules(self) -> tuple[str, ...]:
        return "M12", *self.under


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield "there is no fight"


def must_be_in_fight(foe: Foe) -> Iterator[str]:
    if not foe.alive:
        yield f"{foe.name} is dead"
    if foe.at_peace:
        yield f"{foe.name} is at peace"


def settle(context: Now) -> None:
    """A fight is on for as long as some NPC is in it."""
    state = context.state
    if state.living_foes and not state.round:
        context.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        context.state = evolve(_fresh_round(state), round=0, talked=False)


def waiting_foes(book: Book, state: State) -> list[int]:
    """The NPCs that have yet to strike in this round."""
    return [foe for foe in state.living_foes if abilities.blows_left(book, state, state.foes[foe]) > 0]


def _fresh_round(state: State) -> State:
    return state.with_every_hero(acted=False).with_every_foe(blows=0)


@frozen
class Appear(Step):
    foe: Foe

    def run(self, context: Now) -> None:
        foe, book = self.foe, context.book
        # One of a kind is described; its fellows are only named.
        described = foe.kind in book.foes and all(other.kind != foe.kind for other in context.state.foes)
        specials = (book.abilities[ability].text for ability in foe.abilities)
        text = " ".join([book.foes[foe.kind].text, *specials]).strip() if described else ""
        context.state = evolve(context.state, foes=(*context.state.foes, foe), round=context.state.round or 1)
        context.emit(FoeAppeared(foe.name, text, tuple(_WRITTEN_ABILITIES.get(one, "MA6") for one in foe.abilities)))


@frozen
class NextRound(Step):
    def run(self, context: Now) -> None:
        if context.state.round:
            for foe in context.state.living_foes:
                context.enqueue(*tricks.as_a_round_ends(context.state.foes[foe].abilities, foe))
            context.enqueue(BeginRound())


@frozen
class BeginRound(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(_fresh_round(context.state), round=context.state.round + 1)


@frozen
class Attack(Feat):
    """M7: throw Might. On a success the NPC throws Do, and drops a rung if that fails."""

    rule = "M7"
    occasion = "attack"

    foe: int

    def stat(self, state: State) -> Stat:
        return "might"

    def against(self, state: State) -> str:
        return state.foes[self.foe].name

    def coins(self, book: Book, state: State) -> Handful:
        coins = abilities.attack_on(book, state, state.foes[self.foe], super().coins(book, state))
        return coins if state.heroes[self.hero].armed else evolve(coins, unarmed=state.house.unarmed)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        foe = state.foes[self.foe]
        return _parry(self.hero, self.foe, foe.name, foe.abilities, abilities.defence(book, state, foe))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_in_fight(state.foes[self.foe])
        yield from abilities.must_be_unguarded(state, self.foe)

    def run(self, context: Now) -> None:
        if context.state.heroes[self.hero].quarry != self.foe:
            context.state = context.state.with_hero(self.hero, quarry=self.foe)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        foe = state.foes[self.foe]
        kills = foe.rung >= foe.states - 2
        stake = Stake("kill" if kills else "wound", Wounded)
        return evolve(
            self._caption("Attack", f"It defends with {abilities.defence(book, state, foe)}.", stake),
            variant=foe.name if len(state.living_foes) > 1 else "",
            warning="Its killer drops a rung." if kills and "bursts" in foe.abilities else "",
            target=foe_card(self.foe),
        )


@lru_cache(maxsize=1024)
def _parry(hero: int, foe: int, who: str, special: tuple[Ability, ...], coins: Handful) -> tuple[Toss]:
    hurt = Wound(foe, by=hero), *[tricks.Burst(foe, hero)] * ("bursts" in special)
    return (Toss(occasion="npc-defence", rule="M7", who=who, coins=coins, failure=hurt),)


@lru_cache(maxsize=1024)
def _blow(
    foe: int, struck: tuple[int, ...], who: str, against: str, special: tuple[Ability, ...], coins: Handful
) -> Toss:
    hit = *tricks.on_a_hit(special, foe), *(Defend(hero, foe) for hero in struck)
    return Toss(occasion="npc-attack", rule="M7", who=who, against=against, coins=coins, success=hit)


@frozen
class Strike(Action):
    """M7: an NPC attacks with Do, and counts as armed (M8)."""

    foe: int
    hero: int
    modifier: int = field(default=0, kw_only=True)
    edge: str = field(default="", kw_only=True)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        foe = state.foes[self.foe]
        yield from must_be_in_fight(foe)
        if self.foe not in waiting_foes(book, state):
            yield f"{foe.name} has acted this round"
        yield from must_stand(state.heroes[self.hero])

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        context.state = context.state.with_foe(self.foe, blows=foe.blows + 1)
        coins = abilities.do(context.book, context.state, foe).shifted(self.edge, self.modifier)
        struck = tuple(context.state.standing) if "sweep" in foe.abilities and context.state.standing else (self.hero,)
        against = "everyone" if len(struck) > 1 else context.state.heroes[struck[0]].name
        context.enqueue(_blow(self.foe, struck, foe.name, against, foe.abilities, coins))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = (Stake("hurt", Dropped, bad=True),)
        return Caption(label="Attack", stakes=stakes, actor=foe_card(self.foe), target=hero_card(self.hero))


@frozen
class NpcTurn(Step):
    """M6: the next NPC that has yet to act strikes the first standing hero.

    It is one blow, so that the fight can settle before the next: run it for as long as there are `waiting_foes`.
    """

    def run(self, context: Now) -> None:
        waiting, standing = waiting_foes(context.book, context.state), context.state.standing
        if waiting and standing:
            context.enqueue(Strike(waiting[0], standing[0]))
