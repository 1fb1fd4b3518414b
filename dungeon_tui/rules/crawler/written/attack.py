"""A hero's attack, from the roll to hit to the wound, with the two specials that break into it."""

from collections.abc import Iterator
from functools import cache
from operator import ne
from typing import ClassVar

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.vocabulary import AMOUNT, NOBODY, Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import NO_DICE, UNARMED, Book, RowName, Weapon
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, Foe, Hero, Offer, State
from dungeon_tui.rules.crawler.written.gear import weapon_in_hand
from dungeon_tui.rules.crawler.written.harm import DAMAGE_STAKE, armour_shifts, heal, kill_stake, wound
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.objections import must_be_alive, must_have_action, must_have_turn, must_stand
from dungeon_tui.rules.crawler.written.powers import Decline, PowerTarget, Special
from dungeon_tui.rules.crawler.written.rounds import others_can_finish, spend_action
from dungeon_tui.rules.crawler.written.rows import foes_in_reach
from dungeon_tui.rules.crawler.written.stat_checks import (
    MADE_ON_DOUBLES,
    MISSED_ON_DOUBLES,
    Check,
    CheckForDoubles,
    DiceCall,
    LoggedRoll,
    Shifts,
    Sum,
)


class Hit(Event):
    """A weapon has hit, by its roll or by an effect. It is for the odds, and the log has no words for it."""


HIT_STAKE = Stake("hit", Hit)
LIKELY_KILL = 3 / 4  # the share of its damage rolls with which a hit needs no Smite


@cache
def weapon_facts(weapon: str, row: RowName) -> tuple[str, ...]:
    """What an effect can know of an attack with this weapon, which is for this row."""
    facts = "weapon", f"weapon {weapon}"
    return (*facts, "melee") if row == "front" else facts


def skill_shifts(book: Book, state: State, hero: Hero, weapon: Weapon, dark: int) -> Shifts:
    """C10, C11: the Proficiency modifier, with what the weapon and the dark do to it."""
    skill: Shifts = (weapon.name.lower(), weapon.proficiency), ("dark", dark)
    if state.house.proficiency_shift == "roll":
        return ("Prof", book.basics.modifier(hero.proficiency)), *skill
    return (("Prof", book.basics.modifier(hero.proficiency + weapon.proficiency + dark)),)


def hit_shifts(book: Book, state: State, index: int, weapon: str) -> Shifts:
    """C10, C11: the Proficiency modifier, and whatever else in the written rules shifts a hero's roll to hit."""
    hero = state.heroes[index]
    held = book.weapons[weapon]
    # A Magic Missile counts as unarmed, and flies from wherever its caster stands.
    row = hero.row if weapon == UNARMED else held.row
    shifts = skill_shifts(book, state, hero, held, darkness(book, state, row))
    if state.guided:
        guide = book.spell(state.guide_spell)
        shifts += ((guide.name, guide.amount),)
    return shifts


def to_hit_shifts(book: Book, state: State, at: Occasion, weapon: str, modifier: int) -> Shifts:
    """C10: all that is added to the 2d6 that must reach the monster's Dexterity."""
    return *hit_shifts(book, state, at.hero, weapon), *moments.TO_HIT.changes(book, state, 0, at), ("", modifier)


def armour_against(hero: Hero, weapon: Weapon, foe: Foe) -> int:
    """The foe's armour, unless a sling or Weak Spot finds a way round it."""
    return 0 if weapon.ignores_armour or foe.name in hero.weak_spots else foe.armour


@frozen
class Blow:
    """An attack on its way, with all that the steps after the roll to hit need to know."""

    hero: int
    foe: int
    weapon: str
    modifier: int = 0
    extra: Dice = NO_DICE  # the damage that Divine Smite adds
    smite: int = 0  # the damage that Smite adds
    drains: bool = False  # the hero is under Vampirism
    offers: bool = True  # whether Smite and Aim are offered
    doubles: bool = False  # the roll to hit showed doubles, and some effect asks about that

    def occasion(self, book: Book, amount: int = 0) -> Occasion:
        facts = weapon_facts(self.weapon, book.weapons[self.weapon].row)
        return Occasion(self.hero, self.foe, NOBODY, amount, (*facts, "doubles") if self.doubles else facts)

    def armour(self, book: Book, state: State) -> int:
        return armour_against(state.heroes[self.hero], book.weapons[self.weapon], state.foes[self.foe])

    def damage(self, book: Book, state: State, *shifts: tuple[str, int]) -> Sum:
        """C10: Strength adds to the damage, and armour comes off it."""
        strength = book.basics.modifier(state.heroes[self.hero].strength)
        armour = armour_shifts(book, state, self.armour(book, state), self.occasion(book))
        return Sum((*shifts, ("Str", strength), ("Smite", self.smite), *armour))

    def losses(self, book: Book, state: State) -> Iterator[int]:
        """The HP that the foe would lose to each total that the damage dice can show, from the least."""
        dice, at = book.weapons[self.weapon].damage, self.occasion(book)
        shift = dice.bonus + self.extra.bonus + sum([shift for _, shift in self.damage(book, state).shifts])
        most = dice.count * dice.sides + self.extra.count * self.extra.sides
        for pips in range(dice.count + self.extra.count, most + 1):
            yield min(
                max(moments.DAMAGE_DEALT.value(book, state, max(pips + shift, 0), at), 0), state.foes[self.foe].hp
            )

    def deal(self, context: Context, damage: int) -> None:
        book = context.book
        moments.FOE_ARMOUR.apply(context, self.armour(book, context.state), self.occasion(book))
        lost = wound(context, self.occasion(book), damage)
        if self.drains:
            context.emit(Noted("drained", "C18", context.state.heroes[self.hero].name))
            heal(context, self.hero, lost, self.hero)
        moments.HERO_HITS.happen(context, self.occasion(book, lost))

    def recoil(self, book: Book, state: State) -> int:
        """The HP that a hit is sure to cost the hero, as it does on a foe with spines."""
        if state.heroes[self.hero].persevering:
            return 0
        harms = moments.arguments_of(moments.HERO_HITS.ready(book, state, self.occasion(book)), "harm-hero")
        return sum([harm for harm in harms if isinstance(harm, int)])

    def warning(self, book: Book, state: State) -> str:
        recoil = self.recoil(book, state)
        return f"A hit costs you {recoil} HP." if recoil else ""


@frozen
class Attack(Action):
    """C5 to C10: a hero attacks a foe. With no `weapon`, they use the one in hand."""

    plain = True
    offers: ClassVar[bool] = True

    hero: int
    foe: int
    weapon: str = ""
    modifier: int = 0

    def weapon_id(self, book: Book, hero: Hero) -> str:
        return self.weapon or weapon_in_hand(book, hero)

    def blow(self, book: Book, state: State) -> Blow:
        hero = state.heroes[self.hero]
        return Blow(
            self.hero, self.foe, self.weapon_id(book, hero), self.modifier, drains=hero.vampiric, offers=self.offers
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_turn(state.heroes[self.hero])
        yield from self.own_objections(book, state)

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        """What forbids the blow itself. Divine Smite asks this too."""
        hero = state.heroes[self.hero]
        weapon_id = self.weapon_id(book, hero)
        weapon = book.weapons[weapon_id]
        yield from must_be_alive(state, self.foe)
        if weapon_id not in (*hero.weapons, UNARMED):
            yield f"{hero.name} has no {weapon.name.lower()}"
        if weapon.row != hero.row:
            yield f"{weapon.row} row only"
        if weapon.loads and hero.unloaded:
            yield "not loaded"
        if self.foe not in foes_in_reach(state, weapon.row):
            yield f"{state.foes[self.foe].name} is out of reach"

    def run(self, context: Context) -> None:
        surge = max(context.state.heroes[self.hero].surge - 1, 0)
        context.state = spend_action(context.state, self.hero, surge=surge)
        self.swing(context)

    def swing(self, context: Context, extra: Dice = NO_DICE) -> None:
        hero = context.state.heroes[self.hero]
        blow = self.blow(context.book, context.state)
        used = tuple(dict.fromkeys((blow.weapon, *hero.used)))
        unloaded = hero.unloaded or context.book.weapons[blow.weapon].loads
        context.state = context.state.with_hero(self.hero, used=used, unloaded=unloaded, vampiric=False)
        context.enqueue(ToHit(evolve(blow, extra=extra) if extra.count else blow))

    def caption(self, book: Book, state: State) -> Caption:
        blow = self.blow(book, state)
        detail = f"{ToHit(blow).dice_call(book, state)}, then {Damage(blow).dice_call(book, state)}."
        if book.weapons[blow.weapon].ignores_armour:
            detail += " It ignores armour."
        return Caption(
            label=book.weapons[blow.weapon].name,
            variant=state.foes[self.foe].name,
            stakes=(HIT_STAKE, kill_stake(state, self.foe), DAMAGE_STAKE),
            detail=detail,
            warning=blow.warning(book, state),
            page=hero_card(self.hero),
            target=foe_card(self.foe),
        )


class PlainAttack(Attack):
    """An attack that stops for no Smite or Aim, as Fight on and effects make them."""

    offers = False


@frozen
class BlowRoll(LoggedRoll):
    blow: Blow


class ToHit(BlowRoll):
    def dice_call(self, book: Book, state: State) -> DiceCall:
        blow = self.blow
        at = blow.occasion(book)
        asks = moments.is_asked(book, state.carried.relics, "doubles")
        shifts = to_hit_shifts(book, state, at, blow.weapon, blow.modifier)
        check = (CheckForDoubles if asks else Check)(shifts, against=state.foes[blow.foe].dexterity)
        names = state.heroes[blow.hero].name, state.foes[blow.foe].name
        return DiceCall("attack", "C10 C11", book.basics.roll, check, *names)

    def apply(self, context: Context, value: int) -> None:
        book, blow = context.book, self.blow
        moments.TO_HIT.apply(context, 0, blow.occasion(book))
        if value in (MISSED_ON_DOUBLES, MADE_ON_DOUBLES):
            blow = evolve(blow, doubles=True)
        hits = value > 0
        if not hits and moments.HERO_WOULD_MISS.grant(context, blow.occasion(book)):
            context.emit(Noted("miss-prevented", "D7", whom=context.state.foes[blow.foe].name))
            hits = True
        calling = context.state.heroes[blow.hero].calling
        if hits:
            context.emit(Hit())
            may_smite = blow.offers and calling in book.specials["smite"].classes
            context.enqueue(OfferSmite(blow) if may_smite else Damage(blow))
            return
        moments.HERO_MISSES.happen(context, blow.occasion(book))
        if blow.offers and calling in book.specials["aim"].classes:
            context.enqueue(OfferAim(blow))


class Damage(BlowRoll):
    def dice_call(self, book: Book, state: State) -> DiceCall:
        weapon = book.weapons[self.blow.weapon]
        # If extra dice are to come, Strength and armour are counted after those, so that they count only once.
        reading = Sum() if self.blow.extra.count else self.blow.damage(book, state)
        rule = "C5" if weapon.row == "front" else "C6"
        names = state.heroes[self.blow.hero].name, state.foes[self.blow.foe].name
        return DiceCall("damage", rule, weapon.damage, reading, *names)

    def apply(self, context: Context, value: int) -> None:
        if self.blow.extra.count:
            context.enqueue(ExtraDamage(self.blow, value))
        else:
            self.blow.deal(context, value)


@frozen
class ExtraDamage(BlowRoll):
    weapon_damage: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        reading = self.blow.damage(book, state, ("weapon", self.weapon_damage))
        return DiceCall("extra-damage", "C15", self.blow.extra, reading, state.heroes[self.blow.hero].name)

    def apply(self, context: Context, value: int) -> None:
        self.blow.deal(context, value)


@frozen
class OfferSmite(Offer):
    blow: Blow

    def choice(self, book: Book, state: State) -> Choice:
        blow = self.blow
        decline = Decline(blow.hero, "Roll damage", (Damage(blow),), (kill_stake(state, blow.foe), DAMAGE_STAKE))
        smite = Smite(blow.hero, blow)
        is_idle = state.visit.brisk and not smite.objection(book, state) and not self._would_tell(book, state)
        prompt = (
            "A hit, with an attack to come. Smite?"
            if state.visit.brisk and state.heroes[blow.hero].surge
            else "A hit. Smite?"
        )
        return Choice.among(prompt, [decline] if is_idle else [decline, smite], book, state)

    def _would_tell(self, book: Book, state: State) -> bool:
        """Whether the foe could lose more by it, or some effect could make use of the damage left over."""
        blow = self.blow
        if AMOUNT in moments.arguments_of(moments.FOE_SLAIN.ready(book, state, blow.occasion(book))):
            return True
        losses = list(blow.losses(book, state))
        if losses.count(state.foes[blow.foe].hp) >= LIKELY_KILL * len(losses) and others_can_finish(book, state):
            return False
        smitten = evolve(blow, smite=book.specials["smite"].amount)
        return any(map(ne, losses, smitten.losses(book, state)))


@frozen
class OfferAim(Offer):
    blow: Blow

    def choice(self, book: Book, state: State) -> Choice:
        blow = self.blow
        decline = Decline(blow.hero, "Let it miss")
        is_idle = state.visit.brisk and not any(blow.losses(book, state))
        return Choice.among("A miss. Aim?", [decline] if is_idle else [decline, Aim(blow.hero, blow)], book, state)


@frozen
class MidAttackSpecial(Special):
    """A special that is offered in the middle of an attack, when the hero has already spent their action."""

    blow: Blow

    def timing_objections(self, hero: Hero) -> Iterator[str]:
        return must_stand(hero)

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget.foe(state, self.blow.foe)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return kill_stake(state, self.blow.foe), DAMAGE_STAKE

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), variant="")


class Smite(MidAttackSpecial):
    """C13: more damage, declared after the hit and before the damage is rolled."""

    def take_effect(self, context: Context) -> None:
        context.enqueue(Damage(evolve(self.blow, smite=self.power(context.book).amount)))


class Aim(MidAttackSpecial):
    """C13: a miss hits."""

    def take_effect(self, context: Context) -> None:
        context.enqueue(Damage(self.blow))


@frozen
class Reload(Action):
    """C6: a crossbow takes a turn to load."""

    plain = True

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_action(state.heroes[self.hero])
        if not state.heroes[self.hero].unloaded:
            yield "nothing to load"

    def run(self, context: Context) -> None:
        context.state = spend_action(context.state, self.hero, unloaded=False)
        context.emit(Noted("reloaded", "C6", context.state.heroes[self.hero].name))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Reload", detail="Takes the whole turn.", shortcut="e", page=hero_card(self.hero))
