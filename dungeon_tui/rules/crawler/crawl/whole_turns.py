"""CA12: the turns that would take several prompts, each as one more variant on its line of the menu."""

from collections.abc import Iterator
from typing import Self, cast

from attrs import evolve

from dungeon_tui.rules.core.views import Caption, foe_card, hero_card
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.combined import Combined
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.fleeing import ESCAPE_STAKE, Flee, escape_is_sure
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.harm import DAMAGE_STAKE, kill_stake
from dungeon_tui.rules.crawler.written.rounds import last_foe_wavers
from dungeon_tui.rules.crawler.written.rows import Swap, foes_in_reach
from dungeon_tui.rules.crawler.written.specials import ActionSurge
from dungeon_tui.rules.crawler.written.spells.aid import HoldPortal
from dungeon_tui.rules.crawler.written.spells.damage import BurningHands


class WholeTurn(Combined):
    """It goes by the name of the power that it is built round, and stops if the fight does."""

    @property
    def power(self) -> Action:
        return self.moves[0]

    @property
    def verb(self) -> str:
        return self.power.verb

    @property
    def counted_as(self) -> str:
        return self.power.counted_as

    def next_move(self, book: Book, state: State) -> Action | None:
        return super().next_move(book, state) if state.living_foes and not last_foe_wavers(book, state) else None


class SurgeAt(WholeTurn):
    """Action Surge, and its attacks at one foe. If that dies first, the player is asked only if there is a choice."""

    @classmethod
    def of(cls, book: Book, attack: Attack) -> Self:
        return cls((ActionSurge(attack.hero), *[attack] * book.specials["action-surge"].amount))

    @property
    def attack(self) -> Attack:
        return cast(Attack, self.moves[-1])

    @property
    def key(self) -> str:
        return f"{self.power.key} at {self.attack.foe}"

    def next_move(self, book: Book, state: State) -> Action | None:
        attack = self.attack
        if state.foes[attack.foe].hp:
            return super().next_move(book, state)
        if len(state.living_foes) != 1:
            return None
        other = evolve(attack, foe=state.living_foes[0])
        is_safe = not other.blow(book, state).recoil(book, state)
        return WholeTurn((other,)).next_move(book, state) if is_safe else None

    def caption(self, book: Book, state: State) -> Caption:
        attack = self.attack
        surge, blow = cast(ActionSurge, self.power), attack.blow(book, state)
        return Caption(
            label=surge.power(book).name,
            variant=state.foes[attack.foe].name,
            cost=surge.cost_text(book, state).replace("adrenaline", "adren."),  # The line needs room for its odds.
            stakes=(evolve(DAMAGE_STAKE, having={"foe": state.foes[attack.foe].name}), kill_stake(state, attack.foe)),
            detail=f"{len(self.moves) - 1} attacks at it. If it dies first, the rest go elsewhere.",
            warning=blow.warning(book, state),
            shortcut=surge.power(book).key,
            page=hero_card(attack.hero),
            actor=hero_card(attack.hero),
            target=foe_card(attack.foe),
        )


class StepUpAndBurn(WholeTurn):
    """A caster swaps forward for Burning Hands, and the ally, who has yet to act, swaps back."""

    @property
    def power(self) -> Action:
        return self.moves[1]

    @property
    def swap(self) -> Swap:
        return cast(Swap, self.moves[0])

    @property
    def key(self) -> str:
        return f"{self.power.key} past {self.swap.other}"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from self.swap.objections(book, state)
        yield from self.power.objections(book, self.swap.swapped(state))

    def caption(self, book: Book, state: State) -> Caption:
        caption, ally = self.power.caption(book, state), state.heroes[self.swap.other].name
        return evolve(caption, detail=f"{caption.detail} Swaps with {ally}, and back.")


class SealAndFlee(WholeTurn):
    """Hold Portal on the door behind, and out through it."""

    @property
    def key(self) -> str:
        return f"{self.power.key} and flee"

    def caption(self, book: Book, state: State) -> Caption:
        caption, fleeing = self.power.caption(book, state), self.moves[1].caption(book, state)
        return evolve(caption, variant="and flee", stakes=(ESCAPE_STAKE,), detail=fleeing.detail)


class AlarmAndRest(WholeTurn):
    """An Alarm has no other use at a camp."""

    @property
    def key(self) -> str:
        return f"{self.power.key} and rest"

    def next_move(self, book: Book, state: State) -> Action | None:
        return Combined.next_move(self, book, state)

    def caption(self, book: Book, state: State) -> Caption:
        alarm, rest = self.power.caption(book, state), self.moves[1].caption(book, state.with_visit(alarm=True))
        return evolve(alarm, variant=f"{alarm.variant}, and rest", note=rest.note, detail=rest.detail)


def surge_weapon(book: Book, state: State, hero: int) -> str:
    """The weapon in hand, if it can be used twice running."""
    weapons = usable_weapons(book, state.heroes[hero])
    return weapons[0] if weapons and not book.weapons[weapons[0]].loads else ""


def from_the_back(state: State, spell: BurningHands) -> Action:
    """The spell with two swaps, if the caster is behind an ally who can make the second. A fighter is preferred."""
    allies = [ally for ally in state.heroes_in("front") if not state.heroes[ally].acted]
    if state.heroes[spell.hero].row == "front" or not allies:
        return spell
    ally = min(allies, key=lambda ally: state.heroes[ally].full_mana)
    return StepUpAndBurn((Swap(spell.hero, ally), spell, Swap(ally, spell.hero)))


def and_flee(spell: HoldPortal) -> SealAndFlee:
    return SealAndFlee((spell, Flee()))


def with_whole_turns(book: Book, state: State, options: list[Action]) -> Iterator[Action]:
    """A hero's options, with each whole turn beside the power that it is built round."""
    for option in options:
        if isinstance(option, ActionSurge):
            if (weapon := surge_weapon(book, state, option.hero)) and not option.objection(book, state):
                for foe in foes_in_reach(state, state.heroes[option.hero].row):
                    yield SurgeAt.of(book, Attack(option.hero, foe, weapon))
            yield option
        elif isinstance(option, BurningHands):
            yield from_the_back(state, option)
        else:
            yield option
            if isinstance(option, HoldPortal) and option.door == "behind" and not escape_is_sure(state):
                yield and_flee(option)
