"""The spells that heal, shield, hinder or find things out."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Context, Portal, State
from dungeon_tui.rules.crawler.written.harm import Heal
from dungeon_tui.rules.crawler.written.powers import PowerTarget, Spell, SpellOnHero


class Healing(SpellOnHero):
    """The two healing spells differ only in their numbers, which the book has under each one's name."""

    rule = "C15"

    def take_effect(self, context: Context) -> None:
        context.enqueue(Heal(self.target, self.hero, self.power(context.book).dice, self.rule))


class HealingWord(Healing):
    """A little healing."""


class HealingHands(Healing):
    """As much healing as a potion."""


class Vampirism(SpellOnHero):
    """The hero's next attack heals them by what the foe loses. A miss uses it up."""

    rule = "C18"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_hero(self.target, vampiric=True)


class Resistance(SpellOnHero):
    """Damage to the hero is halved this round, after armour."""

    rule = "C19"

    @staticmethod
    def house_cost(state: State) -> int:
        return state.house.resistance_cost

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_hero(self.target, resisting=True)


class TurnUndead(Spell):
    """The undead in melee cannot attack this round."""

    rule = "C15"

    def foes(self, book: Book, state: State) -> list[int]:
        front = state.foes_in("front")
        if moments.TURN_LIVING.granted_by(book, state, Occasion(self.hero)):
            return [foe for foe in front if state.foes[foe].undead or not state.foes[foe].is_boss(book)]
        return [foe for foe in front if state.foes[foe].undead]

    def take_effect(self, context: Context) -> None:
        foes = self.foes(context.book, context.state)
        if not all(context.state.foes[foe].undead for foe in foes):
            moments.TURN_LIVING.grant(context, Occasion(self.hero))
        context.state = context.state.with_foes(foes, turned=True)


class Guide(Spell):
    """Every hero has a bonus to hit this round."""

    rule = "C19"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_changes(guided=True, guide_spell=self.counted_as)


class FogCloud(Spell):
    """The foes have a penalty to hit, for the room or for the round, as the house rule says."""

    rule = "C19"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_visit(fog=True, fog_spell=self.counted_as)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), note=f"this {state.house.fog}")


class Light(Spell):
    """It counts as a torch, but lasts fewer rooms."""

    rule = "C20 C11"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_changes(glows=(*context.state.glows, self.power(context.book).amount))


@frozen
class HoldPortal(Spell):
    """It seals the door behind against pursuit (`Flee`), or the one ahead against reinforcements (`Reinforce`)."""

    rule = "C20"

    door: Portal = "behind"

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget(self.door)

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_visit(held=(*context.state.visit.held, self.door))

    def caption(self, book: Book, state: State) -> Caption:
        use = "If you flee, nothing can follow." if self.door == "behind" else "The reinforcements cannot get in."
        return evolve(super().caption(book, state), detail=f"{self.power(book).summary} {use}")


class Alarm(Spell):
    """It warns of anything that comes near. In a crawl, that is an `Ambush` at a camp."""

    rule = "C18"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_visit(alarm=True)


class DetectMagic(Spell):
    """It shows the room's magic. At a table the game master says what that is, and in a crawl `RevealMagic` does."""

    rule = "C20"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_visit(detected=True)

    def caption(self, book: Book, state: State) -> Caption:
        caption = super().caption(book, state)
        if state.visit.hides_relics:
            return evolve(caption, note="finds relics", detail="Finds the relics here. Choose one as you leave.")
        return caption


class SpeakWithDead(Spell):
    """It questions the dead. At a table the game master answers for them, and in a crawl `DeadAnswer` does."""

    rule = "C15"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_visit(questioned=True)
