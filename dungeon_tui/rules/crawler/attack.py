"""A hero's attack, from the roll to hit to the wound, with the two specials that break into it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler.book import NO_DICE, UNARMED, Book
from dungeon_tui.rules.crawler.gear import in_hand
from dungeon_tui.rules.crawler.harm import DEALS, Harm, heal, kills, wound
from dungeon_tui.rules.crawler.light import darkness
from dungeon_tui.rules.crawler.powers import Decline, Special, Target
from dungeon_tui.rules.crawler.state import Action, Hero, Now, Offer, State
from dungeon_tui.rules.crawler.throws import Call, Check, Noted, Shifts, Sum, Throw, Thrown
from dungeon_tui.rules.crawler.turns import foes_in_reach, must_have_action, must_have_turn, must_live, spend_action

HITS = Stake("hit", Thrown, {"what": "attack", "value": True})


def aim_shifts(book: Book, state: State, index: int, weapon: str) -> Shifts:
    """C10, C11: the Proficiency modifier, and whatever else helps or hinders a hero's roll to hit."""
    hero, held, ground = state.heroes[index], book.weapons[weapon], book.grounds.get(state.visit.ground)
    row = hero.row if weapon == UNARMED else held.row  # a missile has no weapon, and flies from where its caster is
    skill: Shifts = (held.name.lower(), held.proficiency), ("dark", darkness(book, state, row))
    if state.house.proficiency_shift == "roll":
        shifts = ("Prof", book.basics.modifier(hero.proficiency)), *skill
    else:
        shifts = (("Prof", book.basics.modifier(hero.proficiency + sum(shift for _, shift in skill))),)
    if state.guided:
        guide = book.spell(state.guide_spell)
        shifts += ((guide.name, guide.amount),)
    if ground:
        shifts += ((ground.name, ground.melee if row == "front" else ground.ranged),)
    return shifts


def to_hit(book: Book, state: State, index: int, foe: int, weapon: str = UNARMED, modifier: int = 0) -> Check:
    """C10: 2d6 and those shifts, against the monster's Dexterity."""
    return Check((*aim_shifts(book, state, index, weapon), ("", modifier)), against=state.foes[foe].dexterity)


@frozen(slots=False)
class Blow:
    """An attack on its way."""

    hero: int
    foe: int
    weapon: str
    modifier: int = 0
    extra: Dice = NO_DICE  # Divine Smite's
    smite: int = 0
    drains: bool = False

    def damage(self, book: Book, state: State, *more: tuple[str, int]) -> Sum:
        """C10: Strength adds to it, and armour comes off unless a sling or Weak Spot finds a way round."""
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        bare = book.weapons[self.weapon].ignores_armour or foe.name in hero.weak_spots
        strength = book.basics.modifier(hero.strength)
        return Sum((*more, ("Str", strength), ("Smite", self.smite), ("armour", 0 if bare else -foe.armour)), foe.hp)

    def resolve(self, context: Now, damage: int) -> None:
        lost = wound(context, self.foe, damage, self.hero)
        if self.drains:
            context.emit(Noted("drained", "C18", context.state.heroes[self.hero].name))
            heal(context, self.hero, lost, self.hero)
        if spines := self.spines(context.book, context.state):
            foe = context.state.foes[self.foe]
            context.emit(Noted("pricked", "CA8", foe.name, context.state.heroes[self.hero].name))
            context.enqueue(Harm(self.hero, spines, context.book.foes[foe.kind].name, pierces=True))

    def spines(self, book: Book, state: State) -> int:
        """CA8: what a hit costs the hero."""
        return state.foes[self.foe].knacks.spines * (book.weapons[self.weapon].row == "front")

    def warning(self, book: Book, state: State) -> str:
        spines = self.spines(book, state)
        return f"A hit costs you {spines} HP." if spines else ""


@frozen
class Attack(Action):
    """C5 to C10. With no `weapon`, the one in hand."""

    plain = True

    hero: int
    foe: int
    weapon: str = ""
    modifier: int = 0

    def held(self, book: Book, hero: Hero) -> str:
        return self.weapon or in_hand(book, hero)

    def blow(self, book: Book, state: State) -> Blow:
        hero = state.heroes[self.hero]
        return Blow(self.hero, self.foe, self.held(book, hero), self.modifier, drains=hero.vampiric)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_turn(state.heroes[self.hero])
        yield from self.hindrances(book, state)

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        held = self.held(book, hero)
        weapon = book.weapons[held]
        yield from must_live(state, self.foe)
        if held not in (*hero.weapons, UNARMED):
            yield f"{hero.name} has no {weapon.name.lower()}"
        if weapon.row != hero.row:
            yield f"{weapon.row} row only"
        if weapon.loads and hero.unloaded:
            yield "not loaded"
        if self.foe not in foes_in_reach(state, weapon.row):
            yield f"{state.foes[self.foe].name} is out of reach"

    def run(self, context: Now) -> None:
        surge = max(context.state.heroes[self.hero].surge - 1, 0)
        context.state = spend_action(context.state, self.hero, surge=surge)
        self.swing(context)

    def swing(self, context: Now, extra: Dice = NO_DICE) -> None:
        hero, blow = context.state.heroes[self.hero], self.blow(context.book, context.state)
        used = tuple(dict.fromkeys((blow.weapon, *hero.used)))
        unloaded = hero.unloaded or context.book.weapons[blow.weapon].loads
        context.state = context.state.with_hero(self.hero, used=used, unloaded=unloaded, vampiric=False)
        context.enqueue(ToHit(evolve(blow, extra=extra) if extra.count else blow))

    def caption(self, book: Book, state: State) -> Caption:
        blow = self.blow(book, state)
        bare = " It ignores armour." * book.weapons[blow.weapon].ignores_armour
        return Caption(
            label=book.weapons[blow.weapon].name,
            variant=state.foes[self.foe].name,
            stakes=(HITS, kills(state, self.foe), DEALS),
            detail=f"{ToHit(blow).call(book, state)}, then {Damage(blow).call(book, state)}.{bare}",
            warning=blow.warning(book, state),
            page=hero_card(self.hero),
            target=foe_card(self.foe),
        )


@frozen
class ToHit(Throw):
    blow: Blow

    def call(self, book: Book, state: State) -> Call:
        blow = self.blow
        check = to_hit(book, state, blow.hero, blow.foe, blow.weapon, blow.modifier)
        names = state.heroes[blow.hero].name, state.foes[blow.foe].name
        return Call("attack", "C10 C11", book.basics.roll, check, *names)

    def follow(self, context: Now, value: int) -> None:
        blow, calling = self.blow, context.state.heroes[self.blow.hero].calling
        if calling in context.book.specials["smite" if value else "aim"].classes:
            context.enqueue(AfterHit(blow) if value else AfterMiss(blow))
        elif value:
            context.enqueue(Damage(blow))


@frozen
class Damage(Throw):
    blow: Blow

    def call(self, book: Book, state: State) -> Call:
        weapon = book.weapons[self.blow.weapon]
        # With extra dice to come, the sum is done once, after them.
        reading = Sum() if self.blow.extra.count else self.blow.damage(book, state)
        rule = "C5" if weapon.row == "front" else "C6"
        return Call("damage", rule, weapon.damage, reading, state.heroes[self.blow.hero].name)

    def follow(self, context: Now, value: int) -> None:
        if self.blow.extra.count:
            context.enqueue(ExtraDamage(self.blow, value))
        else:
            self.blow.resolve(context, value)


@frozen
class ExtraDamage(Throw):
    blow: Blow
    so_far: int

    def call(self, book: Book, state: State) -> Call:
        reading = self.blow.damage(book, state, ("weapon", self.so_far))
        return Call("extra-damage", "C15", self.blow.extra, reading, state.heroes[self.blow.hero].name)

    def follow(self, context: Now, value: int) -> None:
        self.blow.resolve(context, value)


@frozen
class AfterHit(Offer):
    blow: Blow

    def choice(self, book: Book, state: State) -> Choice:
        blow = self.blow
        decline = Decline(blow.hero, "Roll damage", (Damage(blow),), (kills(state, blow.foe), DEALS))
        return Choice.among("A hit. Smite?", [decline, Smite(blow.hero, blow)], book, state)


@frozen
class AfterMiss(Offer):
    blow: Blow

    def choice(self, book: Book, state: State) -> Choice:
        blow = self.blow
        return Choice.among("A miss. Aim?", [Decline(blow.hero, "Let it miss"), Aim(blow.hero, blow)], book, state)


@frozen
class MidBlow(Special):
    before_action = False

    blow: Blow

    def aimed_at(self, state: State) -> Target:
        return Target.foe(state, self.blow.foe)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return kills(state, self.blow.foe), DEALS

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), variant="")


@frozen
class Smite(MidBlow):
    """C13: more damage, declared after the hit and before the damage is rolled."""

    def take_effect(self, context: Now) -> None:
        context.enqueue(Damage(evolve(self.blow, smite=self.written(context.book).amount)))


@frozen
class Aim(MidBlow):
    """C13: a miss hits."""

    def take_effect(self, context: Now) -> None:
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

    def run(self, context: Now) -> None:
        context.state = spend_action(context.state, self.hero, unloaded=False)
        context.emit(Noted("reloaded", "C6", context.state.heroes[self.hero].name))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Reload", detail="Takes the whole turn.", shortcut="r", page=hero_card(self.hero))
