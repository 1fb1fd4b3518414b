"""CA2, CA3, CA8 at a table: heavy blows, whom each foe goes for, and the last foe's nerve."""

from collections.abc import Iterable

from attrs import evolve, frozen

from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.encounters import announce_heavy_blow, heavy_blow_due, marks_for
from dungeon_tui.rules.crawler.state import Context, Foe, State, Step
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.rounds import ALONE, FoeLeftAlone

HEAVY = "heavy"
BLOWS = HEAVY, "plain"


def table_runs_traits(state: State) -> bool:
    return state.carried.traits_run_by == "table"


def has_heavy_blow(book: Book, foe: Foe) -> bool:
    return foe.kind in book.foes and book.foes[foe.kind].heavy_blow is not None


def with_blow(book: Book, foe: Foe, *, heavy: bool) -> Foe:
    """The foe with its heavy blow ready, or its plain one. That is kept aside, as the game master may have set it."""
    if not has_heavy_blow(book, foe):
        return foe
    plain = foe.plain_damage or foe.damage
    if heavy and (dice := book.foes[foe.kind].heavy_blow):
        return evolve(foe, damage=dice, plain_damage=plain, gathering=False)
    return evolve(foe, damage=plain, plain_damage=None, gathering=True)


def _with_foe_as(state: State, index: int, foe: Foe) -> State:
    return evolve(state, foes=(*state.foes[:index], foe, *state.foes[index + 1 :]))


def with_blows_chosen(book: Book, state: State, choosing: Iterable[int]) -> State:
    """These foes ready this round's blow. The rest choose a hero afresh, unless their wind-up has named one."""
    marks = marks_for(book, state, lot=None) if state.standing else {}
    for index, mark in marks.items():
        if not state.foes[index].plain_damage:
            state = state.with_foe(index, mark=mark)
    for index in choosing:
        foe = evolve(state.foes[index], mark=marks.get(index))
        due = foe.kind in book.foes and heavy_blow_due(book, book.foes[foe.kind], state.round)
        state = _with_foe_as(state, index, with_blow(book, foe, heavy=bool(due)))
    return state


def with_marks_moved_up(state: State, leaving: int) -> State:
    """A mark is a hero's index, and those after a hero who leaves the table change."""
    for index, foe in enumerate(state.foes):
        if foe.mark is not None and foe.mark >= leaving:
            state = state.with_foe(index, mark=None if foe.mark == leaving else foe.mark - 1)
    return state


def with_company_counted(state: State) -> State:
    """A table may have many fights in a room. In each, only a foe that has had company can be left alone."""
    done = tuple(thing for thing in state.visit.done if thing != ALONE)
    return state.with_visit(done=done if len(state.living_foes) > 1 else (*done, ALONE))


@frozen
class ChooseBlows(Step):
    """A round's blows, or those of the foes who have just joined, from the `first` of them on."""

    first: int = 0

    def run(self, context: Context) -> None:
        if not table_runs_traits(context.state):
            return
        choosing = range(self.first, len(context.state.foes))
        context.state = with_blows_chosen(context.book, context.state, choosing)
        for index in choosing:
            if is_wound_up(context.state.foes[index]) and context.state.standing:
                announce_heavy_blow(context, index)


def is_wound_up(foe: Foe) -> bool:
    return foe.plain_damage is not None and foe.hp > 0 and not foe.acted


class CountCompany(Step):
    def run(self, context: Context) -> None:
        if table_runs_traits(context.state):
            context.state = with_company_counted(context.state)


class LastFoeMayBolt(Step):
    def run(self, context: Context) -> None:
        state = context.state
        left_alone = len(state.living_foes) == 1 and ALONE not in state.visit.done
        if table_runs_traits(state) and state.standing and left_alone:
            context.enqueue(FoeLeftAlone())


@frozen
class ChosenBlow(FoeAttack):
    """The game master says which blow it is, in any round. A heavy one sweeps or stuns whoever runs the traits."""

    heavy: bool = False

    def run(self, context: Context) -> None:
        before = context.state.foes[self.foe]
        foe = with_blow(context.book, before, heavy=self.heavy)
        if self.heavy:
            written = context.book.foes[foe.kind].knacks
            foe = evolve(foe, knacks=evolve(foe.knacks, sweeps=written.sweeps, stuns=written.stuns))
        context.state = _with_foe_as(context.state, self.foe, foe)
        super().run(context)
        context.enqueue(_AfterBlow(self.foe, before))


@frozen
class _AfterBlow(Step):
    """The foe's next blow is whatever it would have been."""

    foe: int
    before: Foe

    def run(self, context: Context) -> None:
        names = "damage", "plain_damage", "gathering", "knacks"
        context.state = context.state.with_foe(self.foe, **{name: getattr(self.before, name) for name in names})
