"""The words that a game master types, and the actions that they stand for."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_rules import (
    MoveArguments,
    RunSteps,
    Side,
    TableMove,
    Who,
    between_fights,
    within_a_fight,
)
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.moments import ROOM_ENTERED
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.five_minute.written.casting import Cast, CastAtFoe
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, must_be_alive, must_stand
from dungeon_tui.rules.five_minute.written.pools import RollPool, mages
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.rounds import EndRound, MoveOn
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.spells import SPELLS, make_cast, spells_like, written_id
from dungeon_tui.rules.five_minute.written.stat_checks import StatCheck, TargetNumber

_SPELL_TARGETS = {"cloud-of-smoke": None, "regenerate": Side.HERO}  # Every other spell is cast at a foe.


def hero_moves(book: Book, state: State, hero: int) -> Iterator[TableMove]:
    yield TableMove("attack", lambda args: Melee(hero, args.target, args.modifier), at=Side.FOE, rolls=True, key="a")
    for written in SPELLS:
        for spell_id in spells_like(book, written):
            yield _cast_move(book, state, hero, spell_id)
    yield _save_move(Who(Side.HERO, hero))
    yield TableMove("use potion", lambda args: Potion(hero, args.target), at=Side.HERO, key="p")
    yield TableMove("flee", lambda args: Flee(hero, args.modifier), rolls=True, key="f")


def foe_moves(foe: int) -> Iterator[TableMove]:
    """F5: a monster never rolls to attack, so all that it can do is save."""
    yield _save_move(Who(Side.FOE, foe))


def party_moves(book: Book, state: State) -> Iterator[TableMove]:
    fighting = state.round > 0
    yield within_a_fight("round", EndRound(), fighting=fighting)
    pools = [RollPool(mage) for mage in mages(book, state)]
    yield between_fights("room", MoveOn(), *pools, ROOM_ENTERED.step(), fighting=fighting)
    missing_rolls = tuple(RollPool(mage) for mage in mages_without_pools(book, state))
    barred = "" if missing_rolls else "no mage is missing one"
    yield TableMove("pool", lambda args: RunSteps(missing_rolls, barred))


def mages_without_pools(book: Book, state: State) -> list[int]:
    """F7: the mages who have not rolled a pool, because no room has been entered since they joined."""
    return [mage for mage in mages(book, state) if not state.heroes[mage].rolled and not state.heroes[mage].pool]


def _cast_move(book: Book, state: State, hero: int, spell_id: str) -> TableMove:
    target_side = _SPELL_TARGETS.get(written_id(book, spell_id), Side.FOE)

    def make(args: MoveArguments) -> Cast:
        cast = make_cast(book, spell_id, hero, args.target if target_side else None)
        return evolve(cast, modifier=args.modifier) if isinstance(cast, CastAtFoe) else cast

    known = spell_id in book.classes[state.heroes[hero].calling].spells
    return TableMove(f"cast {spell_id}", make, at=target_side, rolls=target_side is Side.FOE, known=known)


def _save_move(who: Who) -> TableMove:
    return TableMove("save", lambda args: Save(who, args.modifier), rolls=True, key="s")


@frozen
class Saved(Event):
    rule = "F1"
    who: str
    made: bool

    @property
    def cue(self) -> str:
        return "saved" if self.made else "not-saved"


@frozen
class ReportSave(Step):
    who: str
    made: bool

    def run(self, context: Context) -> None:
        context.emit(Saved(self.who, self.made))


@frozen
class Save(Action):
    """F4: a Save that the game master calls for. A hero who fails falls. For a monster, the game master decides."""

    who: Who
    modifier: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.who.side is Side.HERO:
            return must_stand(state.heroes[self.who.index])
        return must_be_alive(state, self.who.index)

    def run(self, context: Context) -> None:
        index = self.who.index
        if self.who.side is Side.HERO:
            save = HeroSave(index, "traps", (("modifier", self.modifier),))
            made = ReportSave(context.state.heroes[index].name, made=True)
            save.roll(context, "save", "F4", success=(made,), failure=(save.fall("a trap"),))
            return
        foe = context.state.foes[index]
        check = StatCheck(
            occasion="save",
            rule="F4",
            who=foe.name,
            number=TargetNumber("Save", foe.save).modified(self.modifier),
            success=(ReportSave(foe.name, made=True),),
            failure=(ReportSave(foe.name, made=False),),
        )
        context.enqueue(check)

    def caption(self, book: Book, state: State) -> Caption:
        saves = Stake("saves", Saved, having={"made": True})
        return Caption(label="Save", stakes=(saves, FALL_STAKE) if self.who.side is Side.HERO else (saves,))


@frozen
class MadeUpSpell(Cast):
    """A spell that the game master invented. Any hero may cast it, and pays for it as for any other."""

    rule = "F8"

    invented: Spell

    def spell(self, book: Book) -> Spell:
        return self.invented

    def is_known(self, book: Book, state: State) -> bool:
        return True

    def take_effect(self, context: Context, paid: int) -> None:
        """The game master says what it does."""
