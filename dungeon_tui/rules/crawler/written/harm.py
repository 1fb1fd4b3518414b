"""Losing hit points and getting them back."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import scorch
from dungeon_tui.rules.crawler.state import Action, Context, State, Step
from dungeon_tui.rules.crawler.written.objections import must_be_healable, must_have_action
from dungeon_tui.rules.crawler.written.rounds import spend_action
from dungeon_tui.rules.crawler.written.stat_checks import DiceCall, LoggedRoll, Shifts, Sum, changed


@frozen
class Wounded(Event):
    """A foe took damage."""

    rule = "C10"
    hero: str
    foe: str
    lost: int
    left: int

    @property
    def cue(self) -> str:
        if not self.left:
            return "slain"
        return "wounded" if self.lost else "unwounded"

    @property
    def deed(self) -> Deed | None:
        return Deed(self.hero, "damage dealt", self.lost) if self.lost and self.hero else None


@frozen
class Hurt(Event):
    """A hero took damage."""

    hero: str
    lost: int
    left: int
    fatal: bool

    @property
    def cue(self) -> str:
        if not self.left:
            return "died" if self.fatal else "fell"
        return "hurt" if self.lost else "unhurt"

    @property
    def rules(self) -> tuple[str, ...]:
        return ("C3",) if self.left else ("C22",)

    @property
    def deed(self) -> Deed | None:
        return Deed(self.hero, "damage taken", self.lost) if self.lost else None


@frozen
class Healed(Event):
    rule = "C15 C22"
    healer: str
    hero: str
    gained: int
    left: int

    @property
    def cue(self) -> str:
        if not self.gained:
            return "unhealed"
        was_down = self.gained == self.left
        return "revived" if was_down else "healed"

    @property
    def deed(self) -> Deed | None:
        return Deed(self.healer, "HP healed", self.gained) if self.gained else None


DAMAGE_STAKE = Stake("dmg", Wounded, mean_of="lost")


def kill_stake(state: State, foe: int) -> Stake:
    return Stake("kill", Wounded, {"foe": state.foes[foe].name, "left": 0})


def kill_stakes(state: State, foes: list[int]) -> tuple[Stake, ...]:
    """An area spell's stakes, whose odds are worked out one foe at a time."""
    return tuple(
        evolve(kill_stake(state, foe), label=f"kill {state.foes[foe].name}", card=foe_card(foe)) for foe in foes
    )


def fall_stake(state: State, hero: int) -> Stake:
    return Stake("falls", Hurt, {"hero": state.heroes[hero].name, "left": 0}, hero_card(hero), bad=True)


def armour_shifts(book: Book, state: State, armour: int, at: Occasion) -> Shifts:
    """C3: a foe's armour comes off the damage."""
    changes = moments.FOE_ARMOUR.changes(book, state, armour, at)
    return ("armour", -armour), *[(name, -amount) for name, amount in changes]


def wound(context: Context, at: Occasion, damage: int) -> int:
    """Deal damage that has already got past armour to a foe, and return the HP that it really lost."""
    damage = changed(moments.DAMAGE_DEALT, context, max(damage, 0), at, "damage-changed")
    state = context.state
    foe = state.foes[at.foe]
    lost = min(damage, foe.hp)
    context.state = state.with_foe(at.foe, hp=foe.hp - lost)
    context.emit(Wounded("" if at.hero == NOBODY else state.heroes[at.hero].name, foe.name, lost, foe.hp - lost))
    if "fire" in at.facts:
        scorch(context, at.foe)
    if lost and lost < foe.hp:
        moments.FOE_WOUNDED.happen(context, Occasion(at.hero, at.foe, NOBODY, lost, at.facts))
    elif lost:
        moments.FOE_SLAIN.happen(context, Occasion(at.hero, at.foe, NOBODY, damage - lost, at.facts))
        announce_any_win(context)
    return lost


def announce_any_win(context: Context) -> None:
    if not context.state.living_foes:
        moments.FIGHT_WON.happen(context)


@frozen
class Harm(Step):
    """Damage coming at a hero: Persevere stops it, armour takes its roll off, and Resistance halves the rest."""

    hero: int
    damage: int
    cause: str
    pierces: bool = False
    blow: Occasion | None = None  # the foe's blow that it comes of, if it does
    own_fire: bool = False  # No effect answers the party's own fire, so one hero's burn has no bearing on anyone else.

    @property
    def touches_only(self) -> str:
        return hero_card(self.hero) if self.own_fire else ""

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if hero.persevering:
            context.emit(Noted("persevered", "C13", hero.name))
        elif context.book.armours[hero.armour].soak.count and not self.pierces:
            context.enqueue(Soak(self))
        else:
            self.suffer(context, self.damage)

    def suffer(self, context: Context, damage: int) -> None:
        hero = context.state.heroes[self.hero]
        if hero.resisting and damage:
            damage -= damage // 2
            context.emit(Noted("resisted", "C19", hero.name, amount=damage))
        lost = min(damage, hero.hp)
        falls = 0 < lost == hero.hp and not self.own_fire
        if falls and moments.HERO_WOULD_FALL.grant(context, Occasion(self.hero)):
            lost, falls = lost - 1, False
        lose_hp(context, self.hero, lost)
        if not context.state.standing:
            context.state = context.state.with_changes(felled_by=self.cause)
        if self.blow:
            moments.FOE_HITS.happen(context, self.blow._replace(amount=lost))
        if falls:
            moments.HERO_FALLS.happen(context, Occasion(self.hero))


def lose_hp(context: Context, index: int, lost: int) -> None:
    hero = context.state.heroes[index]
    context.state = context.state.with_hero(index, hp=hero.hp - lost, harmed=hero.harmed or lost > 0)
    context.emit(Hurt(hero.name, lost, hero.hp - lost, fatal=context.state.house.zero_hp == "dead"))


@frozen
class Soak(LoggedRoll):
    """C3: armour takes a roll off each hit."""

    harm: Harm

    @property
    def touches_only(self) -> str:
        return self.harm.touches_only

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero = state.heroes[self.harm.hero]
        return DiceCall("armour", "C3", book.armours[hero.armour].soak, Sum(most=self.harm.damage), hero.name)

    def apply(self, context: Context, value: int) -> None:
        self.harm.suffer(context, self.harm.damage - value)
        if self.harm.blow and value:
            moments.ARMOUR_SOAKS.happen(context, self.harm.blow._replace(amount=value))


@cache_last_call
def hurt_heroes(state: State) -> list[int]:
    """The heroes whom healing would help, starting with the one who has the smallest share of their HP."""
    hp_share = {
        index: hero.hp / hero.full_hp
        for index, hero in enumerate(state.heroes)
        if hero.hp < hero.full_hp and not any(must_be_healable(state, index))
    }
    return sorted(hp_share, key=lambda index: hp_share[index])


def heal(context: Context, index: int, amount: int, by: int) -> None:
    """C15: healing stops at full HP."""
    amount = changed(moments.HEALING, context, amount, Occasion(index))
    hero = context.state.heroes[index]
    gained = max(min(amount, hero.full_hp - hero.hp), 0)
    context.state = context.state.with_hero(index, hp=hero.hp + gained)
    context.emit(Healed(context.state.heroes[by].name, hero.name, gained, hero.hp + gained))
    if gained:
        moments.HERO_HEALED.happen(context, Occasion(index, ally=by, amount=gained))


@frozen
class Heal(LoggedRoll):
    hero: int
    by: int
    dice: Dice
    rule: str

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("healing", self.rule, self.dice, Sum(), state.heroes[self.hero].name)

    def apply(self, context: Context, value: int) -> None:
        heal(context, self.hero, value, self.by)


@frozen
class Potion(Action):
    """C8: a potion is the action of the hero who drinks it or pours it."""

    hero: int
    target: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_action(state.heroes[self.hero])
        yield from must_be_healable(state, self.target)
        if state.potions < 1:
            yield "none left"

    def run(self, context: Context) -> None:
        context.state = spend_action(context.state, self.hero).with_changes(potions=max(context.state.potions - 1, 0))
        context.emit(Noted("potion", "C8", context.state.heroes[self.target].name))
        context.enqueue(Heal(self.target, self.hero, context.book.basics.potion, "C8"))
        moments.POTION_USED.happen(context, Occasion(self.hero, ally=self.target))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Potion",
            variant=state.heroes[self.target].name,
            note=f"{state.potions} left",
            detail=f"Heals {book.basics.potion}.",
            shortcut="p",
            page=hero_card(self.hero) if state.round else "",
            target=hero_card(self.target),
        )
