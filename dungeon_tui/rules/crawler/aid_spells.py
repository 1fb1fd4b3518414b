"""The spells that heal, shield, hinder or find things out."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.harm import Heal, must_be_alive
from dungeon_tui.rules.crawler.powers import Spell, Target
from dungeon_tui.rules.crawler.state import Now, Portal, State


@frozen
class OnHero(Spell):
    target: int

    def aimed_at(self, state: State) -> Target:
        return Target.hero(state, self.target)

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return must_be_alive(state, self.target)


@frozen
class Healing(OnHero):
    rule = "C15"

    def take_effect(self, context: Now) -> None:
        context.enqueue(Heal(self.target, self.hero, self.written(context.book).dice, self.rule))


@frozen
class HealingWord(Healing):
    """A little healing."""


@frozen
class HealingHands(Healing):
    """As much healing as a potion."""


@frozen
class Vampirism(OnHero):
    """The hero's next attack heals them by what the foe loses. A miss uses it up."""

    rule = "C18"

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_hero(self.target, vampiric=True)


@frozen
class Resistance(OnHero):
    """Damage to the hero is halved this round, after armour."""

    rule = "C19"

    def cost(self, book: Book, state: State) -> int:
        return super().cost(book, state) + state.house.resistance_cost

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_hero(self.target, resisting=True)


@frozen
class TurnUndead(Spell):
    """The undead in melee cannot attack this round."""

    rule = "C15"

    def foes(self, state: State) -> list[int]:
        return [foe for foe in state.foes_in("front") if state.foes[foe].undead]

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_foes(self.foes(context.state), turned=True)


@frozen
class Guide(Spell):
    """Every hero has a bonus to hit this round."""

    rule = "C19"

    def take_effect(self, context: Now) -> None:
        context.state = evolve(context.state, guided=True, guide_spell=self.counted_as)


@frozen
class FogCloud(Spell):
    """The foes have a penalty to hit, for the room or the round as the house has it."""

    rule = "C19"

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_visit(fog=True, fog_spell=self.counted_as)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), note=f"this {state.house.fog}")


@frozen
class Light(Spell):
    """A torch that lasts fewer rooms."""

    rule = "C20 C11"

    def take_effect(self, context: Now) -> None:
        context.state = evolve(context.state, glows=(*context.state.glows, self.written(context.book).amount))


@frozen
class HoldPortal(Spell):
    """Seals the door behind against pursuit (see `Flee`), or the one ahead against reinforcements (`Reinforce`)."""

    rule = "C20"

    door: Portal = "behind"

    def aimed_at(self, state: State) -> Target:
        return Target(self.door)

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_visit(held=(*context.state.visit.held, self.door))

    def caption(self, book: Book, state: State) -> Caption:
        job = "If you flee, nothing can follow." if self.door == "behind" else "The reinforcements cannot get in."
        return evolve(super().caption(book, state), detail=f"{self.written(book).summary} {job}")


@frozen
class Alarm(Spell):
    """A ward that whatever comes by sets off. In a crawl, that is an `Ambush` at camp."""

    rule = "C18"

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_visit(alarm=True)


@frozen
class DetectMagic(Spell):
    """Shows the room's magic. The game master says what that is; in a crawl, `Reveal` does."""

    rule = "C20"

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_visit(detected=True)


@frozen
class SpeakWithDead(Spell):
    """Questions the dead. The game master answers for them; in a crawl, `DeadAnswer` does."""

    rule = "C15"

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_visit(questioned=True)
