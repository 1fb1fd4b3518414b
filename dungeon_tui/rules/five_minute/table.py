"""Five-Minute Party at a real table."""

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_rules import (
    LastingEffect,
    MoveArguments,
    RunSteps,
    SheetField,
    SheetValues,
    Side,
    TableMove,
    TableRules,
    TraitNote,
    Who,
    between_fights,
    within_a_fight,
    without,
)
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.fight import Appear, EndRound, Flee, Melee, out_of_room
from dungeon_tui.rules.five_minute.harm import FALLS, Fall, Potion, must_live, must_stand
from dungeon_tui.rules.five_minute.magic import Cast, CastAtFoe, casting, spells_like
from dungeon_tui.rules.five_minute.pool import RollPool, mages
from dungeon_tui.rules.five_minute.state import Action, Foe, Hero, House, Now, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest
from dungeon_tui.rules.five_minute.traits import NO_TRAIT, trait_of

_FIELDS = {
    Side.HERO: dict.fromkeys(("fight", "save", "hp", "pool", "reserve", "regenerate"), SheetField()),
    Side.FOE: dict.fromkeys(("defense", "save", "hp"), SheetField()) | {"undead": SheetField("flag")},
    Side.PARTY: {"potions": SheetField()},
}
_AIMED_AT = {"cloud-of-smoke": None, "regenerate": Side.HERO}
_CLASSLESS = "thief"  # nothing but stats, and even ones


@frozen
class Saved(Event):
    rule = "F1"
    who: str
    made: bool

    @property
    def cue(self) -> str:
        return "saved" if self.made else "not-saved"


@frozen
class Outcome(Step):
    who: str
    made: bool

    def run(self, context: Now) -> None:
        context.emit(Saved(self.who, self.made))


@frozen
class Save(Action):
    """F4: a Save that the game master calls for. A hero who fails falls; a monster's failure is theirs to tell."""

    who: Who
    modifier: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        at = self.who.index
        return must_stand(state.heroes[at]) if self.who.side is Side.HERO else must_live(state, at)

    def run(self, context: Now) -> None:
        at, is_hero = self.who.index, self.who.side is Side.HERO
        one = context.state.heroes[at] if is_hero else context.state.foes[at]
        test = StatTest(
            occasion="save",
            rule="F4",
            who=one.name,
            number=Number("Save", one.save).modified(self.modifier),
            success=(Outcome(one.name, made=True),),
            failure=(Fall(at, "a trap") if is_hero else Outcome(one.name, made=False),),
        )
        context.enqueue(test)

    def caption(self, book: Book, state: State) -> Caption:
        saves = Stake("saves", Saved, {"made": True})
        return Caption(label="Save", stakes=(saves, FALLS) if self.who.side is Side.HERO else (saves,))


@frozen
class MadeUpSpell(Cast):
    rule = "F8"

    made: Spell

    def spell(self, book: Book) -> Spell:
        return self.made

    def known(self, book: Book, state: State) -> bool:
        return True

    def effect(self, context: Now) -> None:
        """The game master tells it."""


@frozen
class NextRoom(Step):
    def run(self, context: Now) -> None:
        context.state = out_of_room(context.state)
        context.enqueue(*map(RollPool, mages(context.book, context.state)))


@frozen
class Seat(Step):
    hero: Hero

    def run(self, context: Now) -> None:
        context.state = context.state.with_party((*context.state.heroes, self.hero))


def _without_pools(book: Book, state: State) -> list[int]:
    """F7: the mages who have not rolled here, as they entered no room or joined after the others did."""
    return [mage for mage in mages(book, state) if not state.heroes[mage].rolled and not state.heroes[mage].pool]


def _cast(kind: str, spell: str, hero: int, *, known: bool) -> TableMove:
    at = _AIMED_AT.get(kind, Side.FOE)

    def make(aim: MoveArguments) -> Cast:
        cast = casting(kind, spell, hero, aim.target if at else None)
        return evolve(cast, modifier=aim.modifier) if isinstance(cast, CastAtFoe) else cast

    return TableMove(f"cast {spell}", make, at, rolls=at is Side.FOE, known=known)


class FiveMinuteTable(TableRules[Book, State]):
    vital = "hp"
    spell_fields = {"cost": SheetField()}

    def empty(self, book: Book, house: House) -> State:
        return State(house=house, heroes=(), order=())

    def kinds(self, book: Book, side: Side) -> list[str]:
        return list(book.classes if side is Side.HERO else book.foes)

    def kind(self, state: State, who: Who) -> str:
        return state.heroes[who.index].calling if who.side is Side.HERO else state.foes[who.index].kind

    def fields(self, book: Book, side: Side) -> Mapping[str, SheetField]:
        return _FIELDS[side]

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        one = state if who.side is Side.PARTY else (state.heroes if who.side is Side.HERO else state.foes)[who.index]
        return {field: getattr(one, field) for field in _FIELDS[who.side]}

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {}

    def maxima(self, book: Book, state: State, who: Who) -> SheetValues:
        if who.side is Side.HERO:
            calling = book.classes[state.heroes[who.index].calling]
            return {"hp": 1, "reserve": calling.reserve, "regenerate": calling.regenerate}
        return {"hp": state.foes[who.index].full_hp} if who.side is Side.FOE else {}

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        if (trait := trait_of(book, state.foes[foe])) is not NO_TRAIT:
            yield TraitNote(trait.name, trait.text)

    def reminders(self, book: Book, state: State) -> Iterator[str]:
        if state.round:
            for mage in _without_pools(book, state):
                yield f"{state.heroes[mage].name} has no pool, so spells will drain the reserve. Type pool to roll it."

    def join(self, book: Book, side: Side, name: str, kind: str, given: SheetValues) -> Step:
        if side is Side.HERO:
            return Seat(evolve(Hero.of(book, kind or _CLASSLESS, name), rolled=given.get("pool", 0), **given))
        weakest = min(book.foes, key=lambda known: (book.foes[known].hp, book.foes[known].defense))
        foe = evolve(Foe.of(book, kind or weakest), name=name, kind=kind, **given)
        return Appear(evolve(foe, full_hp=foe.hp))

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        if who.side is Side.PARTY:
            return evolve(state, **changes)
        if "pool" in changes and not state.heroes[who.index].rolled:
            changes = {**changes, "rolled": changes["pool"]}  # a pool that is set by hand stands for the roll
        return (state.with_hero if who.side is Side.HERO else state.with_foe)(who.index, **changes)

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.FOE:
            return evolve(state, foes=without(state.foes, who.index))
        return evolve(state.with_party(without(state.heroes, who.index)), last_fighter=None)

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.PARTY:
            yield within_a_fight("round", EndRound(), fighting=state.round > 0)
            yield between_fights("room", NextRoom(), fighting=state.round > 0)
            rolls = tuple(map(RollPool, _without_pools(book, state)))
            yield TableMove("pool", lambda aim: RunSteps(rolls, "" if rolls else "no mage is missing one"))
            return
        save = TableMove("save", lambda aim: Save(who, aim.modifier), rolls=True, key="s")
        if who.side is Side.FOE:
            yield save
            return
        hero, spells = who.index, book.classes[state.heroes[who.index].calling].spells
        yield TableMove("attack", lambda aim: Melee(hero, aim.target, aim.modifier), Side.FOE, rolls=True, key="a")
        for kind, alike in spells_like(book).items():
            yield from (_cast(kind, spell, hero, known=spell in spells) for spell in alike)
        yield save
        yield TableMove("use potion", lambda aim: Potion(hero, aim.target), Side.HERO, key="p")
        yield TableMove("flee", lambda aim: Flee(hero, aim.modifier), rolls=True, key="f")

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        return TableMove(f"cast {name}", lambda aim: MadeUpSpell(hero, Spell(name, settings.get("cost", 0))))

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        return who.side is Side.HERO and state.heroes[who.index].has_cast

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        for foe in map(state.foes.__getitem__, state.living_foes):
            if foe.kind and foe.defense < book.foes[foe.kind].defense:
                yield LastingEffect(f"{foe.name} weakened", "it dies")


TABLE_RULES = FiveMinuteTable()
