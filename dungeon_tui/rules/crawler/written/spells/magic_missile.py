"""C16: Magic Missile, from the count to the last one in flight."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import UNARMED, Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, Offer, State, Step
from dungeon_tui.rules.crawler.written.attack import to_hit_shifts
from dungeon_tui.rules.crawler.written.harm import DAMAGE_STAKE, kill_stake
from dungeon_tui.rules.crawler.written.objections import must_be_alive, must_be_fighting
from dungeon_tui.rules.crawler.written.powers import Decline, PowerTarget, Spell
from dungeon_tui.rules.crawler.written.rounds import FightWon, FoeLeftAlone, last_foe_wavers, others_can_finish
from dungeon_tui.rules.crawler.written.spells.damage import SpellDamage, named_first, spell_occasion
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, LoggedRoll, Sum

KILL_ALL_STAKE = Stake("kill all", FightWon)
WIN_STAKE = Stake("win", FightWon)
POOR_FACE = 2


@frozen
class MagicMissile(Spell):
    """Roll how many missiles there are, buy more, and then fly them one at a time.

    They go at each of the `targets` until it dies, and then at the other foes.
    """

    rule = "C16"

    targets: tuple[int, ...] = ()
    modifier: int = 0

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.counted_as, self.hero, *self.targets)))

    def foes(self, state: State) -> list[int]:
        return named_first(self.targets, state.living_foes)

    def aimed_at(self, state: State) -> PowerTarget:
        foes = self.foes(state)
        return PowerTarget.foe(state, foes[0]) if foes else PowerTarget()

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        foes = self.foes(state)
        return (kill_stake(state, foes[0]),) if foes else ()

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        for foe in self.targets:
            yield from must_be_alive(state, foe)

    def take_effect(self, context: Context) -> None:
        context.enqueue(CountMissiles(self))


@frozen
class CountMissiles(LoggedRoll):
    spell: MagicMissile

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("missile-count", "C16", self.spell.power(book).count, Sum(), state.heroes[self.spell.hero].name)

    def apply(self, context: Context, value: int) -> None:
        context.enqueue(OfferMoreMissiles(Volley(self.spell, value)))


@frozen
class Volley(Step):
    """The missiles that are still to fly. It sends one, and queues a volley of the rest."""

    spell: MagicMissile
    missiles: int

    @property
    def work(self) -> int:
        return 3 * self.missiles

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        stakes = self.spell.stakes(book, state)
        if len(state.living_foes) < 2:
            return stakes
        may_bolt = any(state.foes[foe].knacks.bolts for foe in state.living_foes)
        return *stakes, DAMAGE_STAKE, WIN_STAKE if may_bolt else KILL_ALL_STAKE

    def with_more(self, missiles: int) -> "Volley":
        return Volley(self.spell, self.missiles + missiles)

    def extras_to_list(self, book: Book, state: State, most: int) -> int:
        """The list ends at the first number that is sure to win, or to do all that missiles can. That may be 0.

        None is listed either if poor dice would win, and another hero could make up for worse ones.
        """
        if others_can_finish(book, state) and self.needed_to_win(book, state, face=POOR_FACE):
            return 0
        if needed := self.with_more(most).needed_to_win(book, state, face=1):
            return max(needed - self.missiles, 0)
        if self.meets_a_limit(book, state):
            while most and self.with_more(most).last_is_wasted(book, state):
                most -= 1
        return most

    def tried(self, book: Book, state: State, face: int) -> Context:
        """What would come of it if every die showed this face, or its highest."""
        trial = Context(book, state, throw=lambda dice: (min(face, dice.sides),) * dice.count)
        trial.run_steps(self)
        return trial

    def needed_to_win(self, book: Book, state: State, face: int) -> int:
        """How many of its missiles would end the fight if every die showed this face, or 0 if they are too few."""
        dice = self.spell.power(book).dice
        foes = self.spell.foes(state)
        if moments.FOE_ALONE.ready(book, state, Occasion(foe=foes[-1])):
            foes = foes[:-1]  # It may run.
        damage, missiles = face * dice.count + dice.bonus, float(self.missiles)
        for foe in foes:  # Trying it is slow, so a volley that is plainly too small is ruled out first.
            armour = moments.FOE_ARMOUR.value(book, state, state.foes[foe].armour, spell_occasion(self.spell, foe))
            if damage <= armour or (missiles := missiles - state.foes[foe].hp / (damage - armour)) < 0:
                return 0
        trial = self.tried(book, state, face)
        if trial.state.living_foes:
            return 0
        return len([event for event in trial.events if event.cue == self.spell.verb])

    def meets_a_limit(self, book: Book, state: State) -> bool:
        """Whether some foe is proof against a missile's best roll, or cannot lose all its HP just now."""
        dice = self.spell.power(book).dice
        for index in state.living_foes:
            foe, at = state.foes[index], spell_occasion(self.spell, index)
            if moments.FOE_ARMOUR.value(book, state, foe.armour, at) >= dice.count * dice.sides + dice.bonus:
                return True
            if moments.DAMAGE_DEALT.value(book, state, foe.hp, at) < foe.hp:
                return True
        return False

    def last_is_wasted(self, book: Book, state: State) -> bool:
        """Whether one missile fewer, on the worst dice, would do all that this could on the best."""
        worst = self.with_more(-1).tried(book, state, 1)
        best = self.tried(book, state, self.spell.power(book).dice.sides)
        return [foe.hp for foe in worst.state.foes] == [foe.hp for foe in best.state.foes]

    def run(self, context: Context) -> None:
        if last_foe_wavers(context.book, context.state):
            context.enqueue(FoeLeftAlone(), self)
        elif self.missiles and (foes := self.spell.foes(context.state)):
            damage = SpellDamage(self.spell, foes[0])
            if context.state.house.missiles == "sure":
                context.enqueue(damage)
            else:
                context.enqueue(MissileToHit(damage, self.spell.modifier))
            context.enqueue(Volley(self.spell, self.missiles - 1))


@frozen
class OfferMoreMissiles(Offer):
    volley: Volley

    @property
    def work(self) -> int:
        return self.volley.work + 1

    def choice(self, book: Book, state: State) -> Choice:
        volley = self.volley
        hero = volley.spell.hero
        decline = Decline(hero, f"Loose {volley.missiles}", (volley,), volley.stakes(book, state))
        most = state.heroes[hero].mana
        if most and state.visit.brisk and state.living_foes:
            most = volley.extras_to_list(book, state, most)
        extras = (Extra(count, volley) for count in range(1, most + 1))
        return Choice.among(f"{volley.missiles} missiles. Buy more?", [decline, *extras], book, state)


@frozen
class Extra(Action):
    """Buy more missiles with mana."""

    missiles: int
    volley: Volley

    def cost(self, book: Book) -> int:
        return self.missiles * self.volley.spell.power(book).amount

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if (mana := state.heroes[self.volley.spell.hero].mana) < self.cost(book):
            yield f"needs {self.cost(book)}, has {mana}"

    def run(self, context: Context) -> None:
        index = self.volley.spell.hero
        hero = context.state.heroes[index]
        context.state = context.state.with_hero(index, mana=max(hero.mana - self.cost(context.book), 0))
        context.emit(Noted("extra-missiles", "C16", hero.name, amount=self.missiles))
        context.enqueue(self.volley.with_more(self.missiles))

    def caption(self, book: Book, state: State) -> Caption:
        volley = self.volley.with_more(self.missiles)
        return Caption(
            label="Add",
            variant=str(self.missiles),
            cost=f"{self.cost(book)} mana",
            stakes=self.volley.stakes(book, state),
            detail=f"{volley.missiles} in all. Any left over fly on at the next foe.",
            page=hero_card(self.volley.spell.hero),
            target=self.volley.spell.aimed_at(state).card,
        )


@frozen
class MissileToHit(LoggedRoll):
    """Under the house rule `missiles=rolled`, each missile is an attack from the caster's row."""

    damage: SpellDamage
    modifier: int

    @property
    def work(self) -> int:
        return 2

    def occasion(self, state: State) -> Occasion:
        spell, foe = self.damage.spell, self.damage.foe
        in_melee = state.heroes[spell.hero].row == "front"
        return spell_occasion(spell, foe, "melee") if in_melee else spell_occasion(spell, foe)

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero, foe = self.damage.spell.hero, self.damage.foe
        shifts = to_hit_shifts(book, state, self.occasion(state), UNARMED, self.modifier)
        check = Check(shifts, against=state.foes[foe].dexterity)
        return DiceCall("missile", "C16 C10", book.basics.roll, check, state.heroes[hero].name, state.foes[foe].name)

    def apply(self, context: Context, value: int) -> None:
        moments.TO_HIT.apply(context, 0, self.occasion(context.state))
        if value:
            context.enqueue(self.damage)
