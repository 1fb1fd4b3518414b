"""Building the party (CA1), and its formation."""

from collections.abc import Iterator
from typing import get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.attack import Attack, ToHit
from dungeon_tui.rules.crawler.book import UNARMED, Book, Rank
from dungeon_tui.rules.crawler.foes import FoeAttack
from dungeon_tui.rules.crawler.gear import must_suit_class, usable
from dungeon_tui.rules.crawler.rolling import SCORES, RollHp, RollPower, RollStat
from dungeon_tui.rules.crawler.state import Action, Foe, Hero, House, Now, State


@cache_per_book
def ready_party(book: Book, house: House) -> State:
    heroes = [Hero.of(book, calling) for calling in book.classes][: book.party.most]
    return _mustered(book, State(house=house, torches=book.party.torches, potions=book.party.potions), heroes)


def building(book: Book, state: State) -> Iterator[Action]:
    for index, hero in enumerate(state.heroes):
        yield Rename(index, tuple(one.name for one in state.benched), text=hero.name)
        yield from (ChooseClass(index, calling) for calling in book.classes)
        yield Finish(index) if hero.origin == "half-rolled" else RollHero(index)
        yield from (Wear(index, name) for name, armour in book.armours.items() if hero.calling in armour.classes)
        weapons = [name for name, weapon in book.weapons.items() if hero.calling in weapon.classes and name != UNARMED]
        yield from (PickWeapon(index, pick, weapon) for pick in range(len(hero.picks)) for weapon in (*weapons, ""))
        yield Dismiss(index)
    yield from map(Recruit, range(len(state.benched)))


def unready(state: State) -> str:
    return next((f"{hero.name} needs HP" for hero in state.heroes if hero.origin == "half-rolled"), "")


def formation(state: State) -> Iterator[Action]:
    if len(state.heroes) > 1:
        yield from (Stand(hero, row) for hero in range(len(state.heroes)) for row in get_args(Rank)[::-1])


def _mustered(book: Book, state: State, heroes: list[Hero]) -> State:
    """C4: the purse is worked out afresh from the picks not taken, so no change of mind can add to it."""
    posted = tuple(evolve(hero, post=hero.row) for hero in heroes)
    unpicked = sum(hero.picks.count("") for hero in heroes)
    return evolve(state, heroes=posted, gold=book.party.gold + unpicked * book.basics.gold_per_pick)


def _chances(book: Book, state: State, hero: Hero) -> str:
    """To hit and to be hit, from the very rolls that a fight in good light would call for."""
    lit = (1,) * -book.dark.ranged
    duel = State(house=state.house, heroes=(hero,), foes=(Foe.of(book, book.party.yardstick),), torches=lit)
    hits = ToHit(Attack(0, 0).blow(book, duel)).call(book, duel).chance if usable(book, hero) else "no"
    return f"{hits} hit {FoeAttack(0, 0).strike(book, duel).call(book, duel).chance} struck"


@frozen
class Outfit(Action):
    """A setting of one hero's, which shows what it would do to their chances."""

    hero: int

    def changed(self, book: Book, hero: Hero) -> Hero:
        raise NotImplementedError

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_suit_class(book, self.changed(book, state.heroes[self.hero]))

    def run(self, context: Now) -> None:
        heroes = list(context.state.heroes)
        heroes[self.hero] = self.changed(context.book, heroes[self.hero])
        context.state = _mustered(context.book, context.state, heroes)

    def _caption(self, book: Book, state: State, label: str, variant: str, detail: str, holding: str = "") -> Caption:
        hero = state.heroes[self.hero]
        changed = self.changed(book, hero)
        tried = evolve(changed, used=(holding,), row=book.weapons[holding].row) if holding else changed
        return Caption(
            label=label,
            variant=variant,
            note=_chances(book, state, tried),
            detail=f"{detail} Chances are against a {book.foes[book.party.yardstick].name}.",
            page=hero_card(self.hero),
            in_force=changed == hero,
        )


@frozen
class ChooseClass(Outfit):
    """A ready-made hero gives way to the new class's own. Rolled stats stay, and take that hero's gear."""

    calling: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        if hero.calling == self.calling:
            return hero
        kept = ("name",) if hero.origin == "ready-made" else ("name", "origin", *SCORES)
        return evolve(Hero.of(book, self.calling), **{name: getattr(hero, name) for name in kept})

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if hero.origin == "rolled" and hero.calling != self.calling:
            yield "HP is rolled"

    def caption(self, book: Book, state: State) -> Caption:
        calling = book.classes[self.calling]
        return self._caption(book, state, "Class", calling.name, f"{calling.hp} HP, and {calling.power}.")


@frozen
class Wear(Outfit):
    """C3."""

    armour: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        return evolve(hero, armour=self.armour)

    def caption(self, book: Book, state: State) -> Caption:
        armour = book.armours[self.armour]
        detail = f"{armour.soak} off each hit, {armour.dexterity:+} Dex." if armour.soak.count else "Every hit tells."
        return self._caption(book, state, "Armour", armour.name, detail)


@frozen
class PickWeapon(Outfit):
    """C4: a weapon, or with none, gold."""

    pick: int
    weapon: str

    def changed(self, book: Book, hero: Hero) -> Hero:
        picks = *hero.picks[: self.pick], self.weapon, *hero.picks[self.pick + 1 :]
        return evolve(hero, picks=picks, weapons=tuple(filter(None, picks)))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.changed(book, state.heroes[self.hero]).weapons.count(self.weapon) > 1:
            yield "already picked"
        yield from super().objections(book, state)

    def caption(self, book: Book, state: State) -> Caption:
        label = f"Weapon {self.pick + 1}"
        if not self.weapon:
            return self._caption(book, state, label, f"{book.basics.gold_per_pick} gold", "No weapon: gold instead.")
        weapon = book.weapons[self.weapon]
        traits = {
            f"For the {weapon.row} row": True,
            f"{weapon.proficiency:+} Prof": weapon.proficiency,
            f"{weapon.dexterity:+} Dex": weapon.dexterity,
            "a turn to load": weapon.loads,
            "ignores armour": weapon.ignores_armour,
        }
        detail = ", ".join(trait for trait, has in traits.items() if has)
        return self._caption(book, state, label, f"{weapon.name} {weapon.damage}", f"{detail}.", holding=self.weapon)


@frozen
class RollHero(Action):
    """C1: four stats in order, before the class, and no rerolls."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.heroes[self.hero].origin != "ready-made":
            yield "no rerolls"

    def run(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, origin="half-rolled")
        context.enqueue(*(RollStat(self.hero, stat) for stat in SCORES))

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"{book.basics.stat} for each stat, then pick a class. Once only, with no way back."
        return Caption(label="Roll a new hero here", detail=detail, page=hero_card(self.hero))


@frozen
class Finish(Action):
    """Rolling HP and adrenaline or mana fixes the class, or changing it would be a reroll."""

    plain = True

    hero: int

    def run(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, origin="rolled")
        context.enqueue(RollHp(self.hero), RollPower(self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        calling = book.classes[state.heroes[self.hero].calling]
        detail = f"Choose the class first: this makes them a {calling.name} for good."
        return Caption(label=f"Roll HP and {calling.power}", detail=detail, page=hero_card(self.hero))


@frozen
class Dismiss(Action):
    """The hero waits outside with their rolls, in case the player thinks again."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if len(state.heroes) == 1:
            yield "someone has to go"

    def run(self, context: Now) -> None:
        heroes = list(context.state.heroes)
        benched = *context.state.benched, heroes.pop(self.hero)
        context.state = _mustered(context.book, evolve(context.state, benched=benched), heroes)

    def caption(self, book: Book, state: State) -> Caption:
        detail = "The dungeon does not shrink to fit. They can be called back, as they are."
        return Caption(label="Leave behind", detail=detail, page=hero_card(self.hero))


@frozen
class Recruit(Action):
    seat: int

    def run(self, context: Now) -> None:
        benched = list(context.state.benched)
        heroes = [*context.state.heroes, benched.pop(self.seat)]
        context.state = _mustered(context.book, evolve(context.state, benched=tuple(benched)), heroes)

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"Up to {book.party.most} go down together."
        return Caption(label="Call back", variant=state.benched[self.seat].name, detail=detail)


@frozen
class Stand(Action):
    """C7: the row in which a hero starts each room."""

    hero: int
    row: Rank

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.row == "back" and [at for at, hero in enumerate(state.heroes) if hero.post == "front"] == [self.hero]:
            yield "someone must be in front"

    def run(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, row=self.row, post=self.row)

    def caption(self, book: Book, state: State) -> Caption:
        hero = state.heroes[self.hero]
        placed = evolve(hero, row=self.row)
        held = next((book.weapons[weapon].name for weapon in usable(book, placed)), "No ranged weapon")
        exposure = "any foe can strike here" if self.row == "front" else "only their back row can strike here"
        return Caption(
            label=hero.name,
            variant=self.row,
            note=reach(book, placed),
            detail=f"{held}; {exposure}.",
            actor=hero_card(self.hero),
            in_force=hero.post == self.row,
        )


def reach(book: Book, hero: Hero) -> str:
    if usable(book, hero):
        return "hits their front" if hero.row == "front" else "hits any foe"
    return "spells only" if book.classes[hero.calling].power == "mana" else "hits nobody"
