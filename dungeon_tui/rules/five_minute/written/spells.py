"""F9 to F13: the mage's three spells and the priest's two.

A spell with new rules needs a class here, a line in `SPELLS`, its id in `book.Spell.works_as`, and a place in the menu
in `crawl/options.py`. One that only has other numbers needs no code: the book says which of these it `works_as`.
"""

from collections.abc import Callable, Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Context, State, Step
from dungeon_tui.rules.five_minute.written.casting import Cast, CastAtFoe
from dungeon_tui.rules.five_minute.written.fleeing import ESCAPE, ESCAPE_STAKE
from dungeon_tui.rules.five_minute.written.harm import (
    REVIVE_STAKE,
    Revive,
    Wound,
    kill_stake,
    must_have_fallen,
    wound_stake,
)
from dungeon_tui.rules.five_minute.written.rounds import must_be_fighting


class WoundingSpell(CastAtFoe):
    def effect_on_foe(self, book: Book) -> Step:
        return Wound(self.foe, by=self.hero, amount=self.spell(book).amount)

    def own_caption(self, book: Book, state: State) -> Caption:
        stake = wound_stake(state, self.foe, self.spell(book).amount)
        caption = self.caption_at_foe(book, state, stake, stat_lost="HP")
        if stake.label == "hit" and state.carried.relics:
            return evolve(caption, stakes=(*caption.stakes, kill_stake(state, self.foe)))
        return caption


class MagicMissile(WoundingSpell):
    """F9: the target saves or loses 1 HP."""

    rule = "F9"


@frozen
class Weakened(Event):
    rule = "F10"
    foe: str
    defense: int
    lowered: bool

    @property
    def cue(self) -> str:
        return "weakened" if self.lowered else "already-weak"


@frozen
class Weaken(Step):
    foe: int
    amount: int

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        defense = max(foe.defense - self.amount, 0)
        context.state = context.state.with_foe(self.foe, defense=defense)
        context.emit(Weakened(foe.name, defense, lowered=defense < foe.defense))


class Weakness(CastAtFoe):
    """F10: the target saves or loses 1 Defense. It stacks, down to 0."""

    rule = "F10"

    def effect_on_foe(self, book: Book) -> Step:
        return Weaken(self.foe, self.spell(book).amount)

    def own_caption(self, book: Book, state: State) -> Caption:
        stake = Stake("weaken", Weakened, having={"lowered": True})
        caption = self.caption_at_foe(book, state, stake, stat_lost="Defense")
        if state.foes[self.foe].defense == 0:
            return evolve(caption, warning="It has no Defense to lose.")
        return caption


class CloudOfSmoke(Cast):
    """F11: the party flees with no test."""

    rule = "F11"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        yield from super().objections(book, state)

    def take_effect(self, context: Context, paid: int) -> None:
        context.enqueue(ESCAPE)

    def own_caption(self, book: Book, state: State) -> Caption:
        return self.spell_caption(book, state, ESCAPE_STAKE, "Back to the last fork, with no roll; the foes recover.")


@frozen
class Regenerate(Cast):
    """F12: once in an adventure, the priest revives a hero."""

    rule = "F12"

    patient: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.is_known(book, state) and not state.heroes[self.hero].regenerate:
            yield "already used"
        yield from super().objections(book, state)
        yield from must_have_fallen(state, self.patient)

    def take_effect(self, context: Context, paid: int) -> None:
        casts_left = max(context.state.heroes[self.hero].regenerate - 1, 0)
        context.state = context.state.with_hero(self.hero, regenerate=casts_left)
        context.enqueue(Revive(self.patient, helper=self.hero, means="regenerate", rule=self.rule))

    def own_caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        caption = self.spell_caption(
            book,
            state,
            REVIVE_STAKE,
            detail="Revives a fallen hero, once a crawl.",
            target_name="" if patient.standing else patient.name,
            target_card="" if patient.standing else hero_card(self.patient),
        )
        return evolve(caption, cost="once", shortcut="g")


class TurnUndead(WoundingSpell):
    """F13: an undead target saves or loses 1 HP. It is free, so it keeps a limit even when other spells have none."""

    rule = "F13"

    def bars(self, state: State) -> Iterator[tuple[str, str]]:
        if not state.foes[self.foe].undead:
            yield "a-living-target", "not undead"
        yield from super().bars(state)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if state.heroes[self.hero].has_turned:
            yield "once a round" if state.house.turn_undead == "each-round" else "once a room"

    def take_effect(self, context: Context, paid: int) -> None:
        context.state = context.state.with_hero(self.hero, has_turned=True)
        super().take_effect(context, paid)


SPELLS: dict[str, Callable[..., Cast]] = {
    "magic-missile": MagicMissile,
    "weakness": Weakness,
    "cloud-of-smoke": CloudOfSmoke,
    "turn-undead": TurnUndead,
    "regenerate": Regenerate,
}


def written_id(book: Book, spell_id: str) -> str:
    """The key in `SPELLS` of the written spell whose rules this one follows."""
    return book.spells[spell_id].works_as or spell_id


@cache_per_book
def spells_like(book: Book, written: str) -> list[str]:
    """The ids of a written spell and of any in the book that work as it does."""
    return [spell_id for spell_id in book.spells if written_id(book, spell_id) == written]


def make_cast(book: Book, spell_id: str, hero: int, target: int | None = None) -> Cast:
    """The action of casting any spell in the book. The `target` is a foe or a hero, if the spell takes one."""
    written = written_id(book, spell_id)
    added_spell = "" if spell_id == written else spell_id
    if target is None:
        return SPELLS[written](hero, added_spell=added_spell)
    return SPELLS[written](hero, target, added_spell=added_spell)
