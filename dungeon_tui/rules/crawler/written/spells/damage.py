"""The spells that do damage, except Magic Missile. Strength adds nothing to them (C10), and armour counts (C3)."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.views import Caption, Stake, foe_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.state import Context, State
from dungeon_tui.rules.crawler.written.attack import HIT_STAKE, Attack
from dungeon_tui.rules.crawler.written.harm import (
    DAMAGE_STAKE,
    Harm,
    armour_shifts,
    fall_stake,
    kill_stake,
    kill_stakes,
    wound,
)
from dungeon_tui.rules.crawler.written.powers import PowerTarget, Spell, SpellOnFoe
from dungeon_tui.rules.crawler.written.spells.tangles import may_carry
from dungeon_tui.rules.crawler.written.stat_checks import DiceCall, LoggedRoll, Sum, changed

MOST_TANGLED_ROLLS = 2  # The odds must follow such rolls together, and with more of them that takes too long.


def named_first(named: tuple[int, ...], foes: list[int]) -> list[int]:
    """These foes, with any that the player named moved to the front."""
    return [foe for foe in dict.fromkeys((*named, *foes)) if foe in foes] if named else foes


def spell_occasion(spell: Spell, foe: int, *facts: str) -> Occasion:
    return Occasion(spell.hero, foe, NOBODY, 0, spell.occasion.facts + facts)


@frozen
class SpellDamage(LoggedRoll):
    """Roll a spell's dice against one foe. The prose has the words for this roll under the spell's id."""

    spell: Spell
    foe: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        spell = self.spell
        foe = state.foes[self.foe]
        reading = Sum(armour_shifts(book, state, foe.armour, spell_occasion(spell, self.foe)))
        return DiceCall(
            spell.verb, spell.rule, spell.power(book).dice, reading, state.heroes[spell.hero].name, foe.name
        )

    def apply(self, context: Context, value: int) -> None:
        at = spell_occasion(self.spell, self.foe)
        moments.FOE_ARMOUR.apply(context, context.state.foes[self.foe].armour, at)
        wound(context, at, value)


@frozen
class DivineSmite(SpellOnFoe):
    """C15: an attack with extra damage, paid for even if it misses."""

    rule = "C15"

    weapon: str = ""
    modifier: int = 0

    @property
    def attack(self) -> Attack:
        return Attack(self.hero, self.foe, self.weapon, self.modifier)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return HIT_STAKE, kill_stake(state, self.foe), DAMAGE_STAKE

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        return self.attack.own_objections(book, state)

    def take_effect(self, context: Context) -> None:
        self.attack.swing(context, self.power(context.book).dice)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), warning=self.attack.blow(book, state).warning(book, state))


class Blast(Spell):
    """C17: fire that fills a row. One roll serves every target."""

    rule = "C17"

    def foes(self, state: State) -> list[int]:
        raise NotImplementedError

    def in_the_way(self, state: State) -> list[int]:
        """The heroes whom the written rule has it burn too."""
        return []

    def allies(self, book: Book, state: State) -> list[int]:
        """Those of them whom the player must be warned of."""
        heroes = self.in_the_way(state)
        if heroes and moments.FIRE_WOULD_SPREAD.granted_by(book, state, Occasion(self.hero)):
            return []
        return [hero for hero in heroes if not (state.visit.brisk and state.heroes[hero].persevering)]

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        burnt = (
            evolve(fall_stake(state, ally), label=f"{state.heroes[ally].name} falls")
            for ally in self.allies(book, state)
        )
        return *kill_stakes(state, self.foes(state)), *burnt

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is there"

    def take_effect(self, context: Context) -> None:
        context.enqueue(FireDamage(self))

    def caption(self, book: Book, state: State) -> Caption:
        allies = [state.heroes[ally].name for ally in self.allies(book, state)]
        caption = super().caption(book, state)
        if not allies:
            return caption
        burnt = " and ".join(allies) if len(allies) < 3 else "your whole front row"
        return evolve(caption, warning=f"Burns {burnt} too!")


@frozen
class FireDamage(LoggedRoll):
    blast: Blast

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("fire", "C17", self.blast.power(book).dice, Sum(), state.heroes[self.blast.hero].name)

    def apply(self, context: Context, value: int) -> None:
        blast = self.blast
        for foe in blast.foes(context.state):
            at = spell_occasion(blast, foe, "fire")
            wound(context, at, value - changed(moments.FOE_ARMOUR, context, context.state.foes[foe].armour, at))
        allies = blast.in_the_way(context.state)
        if allies and not moments.FIRE_WOULD_SPREAD.grant(context, Occasion(blast.hero)):
            cause = f"their own {blast.power(context.book).name}"
            context.enqueue(*[Harm(ally, value, cause, own_fire=True) for ally in allies])


class BurningHands(Blast):
    """It burns every foe in melee, and can be cast only from the front row."""

    def foes(self, state: State) -> list[int]:
        return state.foes_in("front")

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        if state.heroes[self.hero].row != "front":
            yield "front row only"
        yield from super().own_objections(book, state)


@frozen
class FireBall(Blast):
    """It burns either the foes' back row, or everyone in melee, which includes the party's front row."""

    row: RowName

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget(self.row)

    def foes(self, state: State) -> list[int]:
        return state.foes_in(self.row)

    def in_the_way(self, state: State) -> list[int]:
        return state.heroes_in("front") if self.row == "front" and state.house.fire_ball == "everyone" else []


@frozen
class TrollTheDead(Spell):
    """C19: a separate roll against each monster that is already damaged. `targets` only sets their order."""

    rule = "C19"

    targets: tuple[int, ...] = ()

    def foes(self, state: State) -> list[int]:
        damaged = [foe for foe in state.living_foes if state.foes[foe].hp < state.foes[foe].full_hp]
        return named_first(self.targets, damaged)

    def rolls_are_separate(self, book: Book, state: State) -> bool:
        return not any(may_carry(book, state, spell_occasion(self, foe)) for foe in self.foes(state))

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        foes = self.foes(state)
        if len(foes) > MOST_TANGLED_ROLLS and not self.rolls_are_separate(book, state):
            return ()
        return kill_stakes(state, foes)

    def caption(self, book: Book, state: State) -> Caption:
        caption = super().caption(book, state)
        return evolve(caption, note="odds too tangled") if self.foes(state) and not caption.stakes else caption

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is damaged"

    def take_effect(self, context: Context) -> None:
        roll = SeparateDamage if self.rolls_are_separate(context.book, context.state) else SpellDamage
        context.enqueue(*(roll(self, foe) for foe in self.foes(context.state)))


class SeparateDamage(SpellDamage):
    """Unlike a missile, this roll has no bearing on any other foe, so the odds for the others can skip it."""

    @property
    def touches_only(self) -> str:
        return foe_card(self.foe)
