"""D4: the relics that a room offers, taking one, and using one."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from attrs import field, frozen

from dungeon_tui.rules.core.base_book import Phrase, Relic
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Room
from dungeon_tui.rules.core.effects.moments import ANY_OCCASION
from dungeon_tui.rules.core.effects.running import RunEffect, change_carried
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.sources import Listener, party_listeners
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion, Vocabulary
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import RelicChosen
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, Choice, Step, StepContext
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.core.wording import counted, joined

OFFERED = 3


@cache_last_call  # Every fork asks.
def _in_the_seeds_order(relics: Collection[str], dungeon: Dungeon) -> list[str]:
    return dungeon.rooms[ENTRANCE].shuffle(relics)


def relic_in_sight(relics: Collection[str], dungeon: Dungeon, room: Room) -> str:
    """The relic that shows from a generated room's door, if its signs promise any. No other room has that one."""
    signed = [] if dungeon.plot else [other.id for other in dungeon.rooms if other.relic]
    if room.id not in signed or not relics:
        return ""
    order = _in_the_seeds_order(relics, dungeon)
    return order[(-1 - signed.index(room.id)) % len(order)]  # The shelves are filled from the other end.


def relics_in(relics: Collection[str], dungeon: Dungeon, room: Room) -> list[str]:
    """The relics that the seed has put in a room. The first `OFFERED` of them are on offer."""
    order = _in_the_seeds_order(relics, dungeon)
    first = room.relic_shelf * OFFERED
    on_shelf = [order[(first + place) % len(order)] for place in range(len(order))]
    return list(dict.fromkeys(filter(None, [relic_in_sight(relics, dungeon, room), *on_shelf])))


def relic_choice(words: SharedWords[B, S], book: B, state: S, dungeon: Dungeon, room: Room, due: bool | str) -> Choice:
    """If what is `due` names a relic of another ruleset, this one offers its usual choice."""
    count = max(words.relic_choices.value(book, state, OFFERED), 1)
    offered = [due] if isinstance(due, str) and due in book.relics else relics_in(book.relics, dungeon, room)[:count]
    # Enter alone takes the first relic that costs nothing and suits the party, or else none.
    takes = [TakeRelic(words, relic, not _has_drawback(words, book, state, book.relics[relic])) for relic in offered]
    return Choice.among("Take one relic", [*takes, PassRelics[B, S]()], book, state)


def unmet_need(vocabulary: Vocabulary[B, S], book: B, state: S, relic: Relic) -> str:
    """Why the relic is of no use to this party, or an empty string."""
    for phrase in map(Phrase.parse, relic.suits):
        if not vocabulary.holds(phrase, book, state, ANY_OCCASION):
            return f"Of use {vocabulary.condition_text(phrase, book)}."
    return ""


def _has_drawback(words: SharedWords[B, S], book: B, state: S, relic: Relic) -> bool:
    return bool(relic.price or unmet_need(words.vocabulary, book, state, relic))


@frozen
class GainRelic(Step[B, S]):
    """The relic joins those that the party carries, if it is not among them, and does what it does on being taken."""

    words: SharedWords[B, S]
    relic: str

    def run(self, context: StepContext[B, S]) -> None:
        if self.relic not in context.state.carried.relics:
            change_carried(context, relics=(*context.state.carried.relics, self.relic))
        for listener, occasion in self.words.relic_taken.ready(context.book, context.state, ANY_OCCASION):
            if listener.source.id == self.relic:
                context.enqueue(RunEffect(self.words.vocabulary, listener, occasion))


@frozen
class TakeRelic(Action[B, S]):
    words: SharedWords[B, S]
    relic: str
    plain: bool = field(default=False, metadata=NOT_IN_KEY)  # type: ignore[misc]

    @property
    def verb(self) -> str:
        return "relic"

    def objections(self, book: B, state: S) -> Iterator[str]:
        if self.relic in state.carried.relics:
            yield "the party has one already"

    def run(self, context: StepContext[B, S]) -> None:
        relic = context.book.relics[self.relic]
        context.emit(RelicChosen(self.relic, relic.name, relic.text))
        context.enqueue(GainRelic(self.words, self.relic))

    def caption(self, book: B, state: S) -> Caption:
        relic = book.relics[self.relic]
        return Caption(
            label=relic.name,
            note="has a price" if relic.price else "",
            detail=relic.text_with_price,
            warning=unmet_need(self.words.vocabulary, book, state, relic),
            relic=self.relic,
        )


class PassRelics(Action[B, S]):
    plain = True

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(RelicChosen())

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Leave them", detail="They will not be offered again.")


@frozen
class SetOut(Step[B, S]):
    """The party takes its first door."""

    words: SharedWords[B, S]
    vigil: bool  # whether the dungeon holds relics

    def run(self, context: StepContext[B, S]) -> None:
        if self.vigil:
            change_carried(context, vigil=True)
        self.words.set_out.happen(context)
        carried = context.state.carried
        context.enqueue(*[GainRelic(self.words, relic) for relic in carried.relics if relic not in carried.brought])


@frozen
class UseRelic(Action[B, S]):
    """An effect that the player sets off. Whether it takes the hero's turn is for its own words to say."""

    vocabulary: Vocabulary[B, S]
    listener: Listener
    occasion: Occasion
    paged: bool = False  # whether the ruleset's menu has a page for each hero
    by_anyone: bool = False  # whether it makes no difference who uses it, so that the menu names nobody

    @property
    def key(self) -> str:
        people = [str(index) for index in self.occasion[:3] if index != NOBODY]
        return " ".join([self.verb, self.listener.source.id, str(self.listener.place), *people])

    def objections(self, book: B, state: S) -> Iterator[str]:
        effect = self.listener.effect
        if self.listener.is_spent(state.carried):
            yield "used up" if effect.per == "crawl" else f"used up for this {effect.per}"
        for phrase in effect.conditions:
            if not self.vocabulary.holds(phrase, book, state, self.occasion):
                yield self.vocabulary.condition_text(phrase, book)

    def run(self, context: StepContext[B, S]) -> None:
        context.enqueue(RunEffect(self.vocabulary, self.listener, self.occasion))

    def caption(self, book: B, state: S) -> Caption:
        source, effect, at = self.listener.source, self.listener.effect, self.occasion
        variant, target = "" if self.paged or self.by_anyone else state.heroes[at.hero].name, ""
        if at.foe != NOBODY:
            variant, target = joined(" at ", variant, state.foes[at.foe].name), foe_card(at.foe)
        elif at.ally != NOBODY:
            user = "" if at.ally == at.hero else variant
            variant, target = joined(" on ", user, state.heroes[at.ally].name), hero_card(at.ally)
        uses = counted(max(self.listener.uses_left(state.carried), 0), "use")
        return Caption(
            label=effect.label or source.name,
            variant=variant,
            cost=f"{uses} a round" if effect.per == "round" and not self.listener.is_spent(state.carried) else uses,
            stakes=tuple({stake.label: stake for stake in self._stakes(book, state)}.values()),
            detail=f"{source.name}: {source.text}",
            page=hero_card(at.hero) if self.paged else "",
            actor=hero_card(at.hero),
            target=target,
            relic=source.id,
        )

    def _stakes(self, book: B, state: S) -> Iterator[Stake]:
        for phrase in self.listener.effect.outcomes:
            if stakes := self.vocabulary.outcomes[phrase.word].stakes:
                yield from stakes(book, state, self.occasion)


def relic_uses(
    words: SharedWords[B, S], book: B, state: S, heroes: Iterable[int], *, paged: bool = False
) -> Iterator[UseRelic[B, S]]:
    """Every way, legal or not, for these heroes to use a relic that the party carries."""
    waiting = party_listeners(book, state.carried)
    use = partial(UseRelic, words.vocabulary, paged=paged)
    for hero in heroes:
        for listener in waiting.get(words.used.name, ()):
            yield use(listener, Occasion(hero))
        for listener in waiting.get(words.used_on_foe.name, ()):
            yield from (use(listener, Occasion(hero, foe)) for foe in state.living_foes)
        for listener in waiting.get(words.used_on_ally.name, ()):
            yield from (use(listener, Occasion(hero, ally=ally)) for ally in range(len(state.heroes)))
