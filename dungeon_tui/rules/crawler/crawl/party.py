"""CA1: the ready party, and the party builder's options."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.party_actions import AddHero, Dismiss, Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.book import UNARMED, Book, Weapon
from dungeon_tui.rules.crawler.state import Action, Context, Foe, Hero, House, State, Step
from dungeon_tui.rules.crawler.written.attack import Attack, ToHit
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.gear import must_suit_class, usable_weapons
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES, RollHp, RollPower, RollStat


@cache_per_book
def ready_party(book: Book, house: House) -> State:
    heroes = tuple(Hero.from_book(book, calling) for calling in book.classes)
    return _setting_out(book, house, heroes)


@cache_per_book
def company_party(book: Book, house: House, company: str) -> State:
    heroes = tuple(Hero.from_numbers(book, member.class_, member) for member in book.companies[company].heroes)
    return _setting_out(book, house, heroes) if heroes else ready_party(book, house)


def _setting_out(book: Book, house: House, heroes: tuple[Hero, ...]) -> State:
    party = book.party
    return _recounted(
        book, State(house=house, heroes=heroes[: party.most], torches=party.torches, potions=party.potions)
    )


def builder_options(book: Book, state: State) -> Iterator[Action]:
    for index in range(len(state.heroes)):
        yield from _hero_options(book, state, index)
    for seat in range(len(state.benched)):
        yield Recruit(seat)


def _hero_options(book: Book, state: State, index: int) -> Iterator[Action]:
    hero = state.heroes[index]
    yield Rename(index, reserved=tuple(benched.name for benched in state.benched), text=hero.name)
    yield from (ChooseClass(index, calling) for calling in book.classes)
    yield Finish(index) if hero.origin == "half-rolled" else RollHero(index)
    yield from (Wear(index, name) for name, armour in book.armours.items() if hero.calling in armour.classes)
    weapons = [name for name, weapon in book.weapons.items() if hero.calling in weapon.classes and name != UNARMED]
    for pick in range(len(hero.picks)):
        yield from (PickWeapon(index, pick, weapon) for weapon in (*weapons, ""))
    yield dismissal(state, index)


def not_ready_reason(state: State) -> str:
    return next((f"{hero.name} needs HP" for hero in state.heroes if hero.origin == "half-rolled"), "")


def _recounted(book: Book, state: State) -> State:
    """Post each hero to their row, and count the gold afresh, so that no change of mind can add to it (C4)."""
    heroes = tuple(evolve(hero, post=hero.row) for hero in state.heroes)
    unused_picks = sum(hero.picks.count("") for hero in heroes)
    return evolve(state, heroes=heroes, gold=book.party.gold + unused_picks * book.basics.gold_per_pick)


class RecountParty(Step):
    def run(self, context: Context) -> None:
        context.state = _recounted(context.book, context.state)


def _chances_text(book: Book, state: State, hero: Hero) -> str:
    """The hero's chances to hit and to be hit, from the very rolls that a fight in good light would call for."""
    torch_count = -book.dark.ranged  # enough to cancel the dark, however little each torch does
    foe = Foe.from_book(book, book.party.yardstick)
    duel = State(house=state.house, heroes=(hero,), foes=(foe,), torches=(1,) * torch_count)
    hits = ToHit(Attack(0, 0).blow(book, duel)).dice_call(book, duel).chance if usable_weapons(book, hero) else "no"
    struck = FoeAttack(0, 0).strike(book, duel).dice_call(book, duel).chance
    return f"{hits} hit {struck} struck"


@frozen
class ChangeHero(Action):
    """A change to one hero's class or gear. Its caption shows what it would do to their chances."""

    hero: int

    def changed(self, book: Book, hero: Hero) -> Hero:
        raise NotImplementedError

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_suit_class(book, self.changed(book, state.heroes[self.hero]))

    def run(self, context: Context) -> None:
        heroes = list(context.state.heroes)
        heroes[self.hero] = self.changed(context.book, heroes[self.hero])
        context.state = context.state.with_party(tuple(heroes))
        context.enqueue(RecountParty())

    def _caption(self, book: Book, state: State, label: str, variant: str, detail: str, holding: str = "") -> Caption:
        """With a weapon in `holding`, the chances are those of using it from its own row."""
        hero = state.heroes[self.hero]
        changed = self.changed(book, hero)
        fighter = evolve(changed, used=(holding,), row=book.weapons[holding].row) if holding else changed
        return Caption(
            label=label,
            variant=variant,
            note=_chances_text(book, state, fighter),
            detail=f"{detail} Chances are against a {book.foes[book.party.yardstick].name}.",
            page=hero_card(self.hero),
            in_force=changed == hero,
        )


@frozen
class ChooseClass(ChangeHero):
    """The hero becomes the new class's ready-made one, but keeps their name and any scores that were rolled."""

    calling: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        if hero.calling == self.calling:
            return hero
        kept = ("name",) if hero.origin == "ready-made" else ("name", "origin", *SCORES)
        return evolve(Hero.from_book(book, self.calling), **{name: getattr(hero, name) for name in kept})

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if hero.origin == "rolled" and hero.calling != self.calling:
            yield "HP is rolled"

    def caption(self, book: Book, state: State) -> Caption:
        calling = book.classes[self.calling]
        return self._caption(book, state, "Class", calling.name, f"{calling.hp} HP, and {calling.power}.")


@frozen
class Wear(ChangeHero):
    """C3: a choice of armour."""

    armour: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        return evolve(hero, armour=self.armour)

    def caption(self, book: Book, state: State) -> Caption:
        armour = book.armours[self.armour]
        detail = f"{armour.soak} off each hit, {armour.dexterity:+} Dex." if armour.soak.count else "Every hit tells."
        return self._caption(book, state, "Armour", armour.name, detail)


@frozen
class PickWeapon(ChangeHero):
    """C4: one of the hero's picks goes on a weapon. With no `weapon`, they take gold instead."""

    pick: int
    weapon: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        picks = *hero.picks[: self.pick], self.weapon, *hero.picks[self.pick + 1 :]
        return evolve(hero, picks=picks, weapons=tuple(weapon for weapon in picks if weapon))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.changed(book, state.heroes[self.hero]).weapons.count(self.weapon) > 1:
            yield "already picked"
        yield from super().objections(book, state)

    def caption(self, book: Book, state: State) -> Caption:
        label = f"Weapon {self.pick + 1}"
        if not self.weapon:
            return self._caption(book, state, label, f"{book.basics.gold_per_pick} gold", "No weapon: gold instead.")
        weapon = book.weapons[self.weapon]
        detail = ", ".join(_weapon_notes(weapon))
        return self._caption(book, state, label, f"{weapon.name} {weapon.damage}", f"{detail}.", holding=self.weapon)


def _weapon_notes(weapon: Weapon) -> Iterator[str]:
    yield f"For the {weapon.row} row"
    if weapon.proficiency:
        yield f"{weapon.proficiency:+} Prof"
    if weapon.dexterity:
        yield f"{weapon.dexterity:+} Dex"
    if weapon.loads:
        yield "a turn to load"
    if weapon.ignores_armour:
        yield "ignores armour"


@frozen
class RollHero(Action):
    """C1: roll the four scores in order, before choosing a class. There are no rerolls."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.heroes[self.hero].origin != "ready-made":
            yield "no rerolls"

    def run(self, context: Context) -> None:
        context.state = context.state.with_hero(self.hero, origin="half-rolled")
        context.enqueue(*(RollStat(self.hero, stat) for stat in SCORES))

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"{book.basics.stat} for each stat, then pick a class. Once only, with no way back."
        return Caption(label="Roll a new hero here", detail=detail, page=hero_card(self.hero))


@frozen
class Finish(Action):
    """Roll a new hero's HP and their adrenaline or mana. That fixes their class, as changing it would be a reroll."""

    plain = True

    hero: int

    def run(self, context: Context) -> None:
        context.state = context.state.with_hero(self.hero, origin="rolled")
        context.enqueue(RollHp(self.hero), RollPower(self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        calling = book.classes[state.heroes[self.hero].calling]
        detail = f"Choose the class first: this makes them a {calling.name} for good."
        return Caption(label=f"Roll HP and {calling.power}", detail=detail, page=hero_card(self.hero))


def dismissal(state: State, index: int) -> Action:
    detail = "The dungeon does not shrink to fit. They can be called back, as they are."
    return Dismiss(index, detail, then=(BenchHero(state.heroes[index]), RecountParty()))


@frozen
class BenchHero(Step):
    """A dismissed hero waits outside with their rolls, in case the player thinks again."""

    hero: Hero

    def run(self, context: Context) -> None:
        context.state = evolve(context.state, benched=(*context.state.benched, self.hero))


@frozen
class Recruit(Action):
    """A hero comes back from the bench. The shared `Recruit` would bring a fresh one, which would be a reroll."""

    seat: int  # their place on the bench

    def run(self, context: Context) -> None:
        benched = list(context.state.benched)
        hero = benched.pop(self.seat)
        context.state = evolve(context.state, benched=tuple(benched))
        context.enqueue(AddHero(hero), RecountParty())

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"Up to {book.party.most} go down together."
        return Caption(label="Call back", variant=state.benched[self.seat].name, detail=detail)
