"""F6: melee."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.dice import D6, Faces, RollReading
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import (
    FIGHT,
    HERO_FALLS,
    HERO_FIGHTS,
    HERO_HITS,
    HERO_MISSES,
    HERO_WOULD_FALL,
    VOCABULARY,
)
from dungeon_tui.rules.five_minute.state import Action, Context, RollStep, State, Step
from dungeon_tui.rules.five_minute.written.foresight import at_risk, next_round_text
from dungeon_tui.rules.five_minute.written.harm import (
    WIPE_STAKE,
    Fall,
    Fell,
    Wound,
    kill_stake,
    must_be_alive,
    must_stand,
)
from dungeon_tui.rules.five_minute.written.rounds import EndRound
from dungeon_tui.rules.five_minute.written.stat_checks import Modifiers, TargetNumber, Tested, by_name

ROLLS = "1", "6", "exact", "near"  # what an effect can ask about the die


@frozen
class Melee(Action):
    """One hero tests Fight less Defense. Success wounds the monster, and failure fells the hero. It ends the round."""

    plain = True

    hero: int
    foe: int
    modifier: int = 0  # a game master's, at a table

    def number(self, book: Book, state: State) -> TargetNumber:
        return self._number_with(state, melee_modifiers(book, state, self.hero, self.foe))

    def _number_with(self, state: State, modifiers: Modifiers) -> TargetNumber:
        defense = "Defense", -state.foes[self.foe].defense
        return TargetNumber("Fight", state.heroes[self.hero].fight, (defense, *modifiers)).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_be_alive(state, self.foe)
        if obstacle := kept_back(book, state, self.foe).get(self.hero):
            yield f"kept back: {obstacle}"

    def run(self, context: Context) -> None:
        at = Occasion(self.hero, self.foe)
        changes = FIGHT.apply(context, context.state.heroes[self.hero].fight, at)
        number = self._number_with(context.state, by_name(changes))
        context.enqueue(Swing(self.hero, self.foe, number), EndRound(fighter=self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        number = self.number(book, state)
        is_barred = self.objection(book, state)
        next_round = "" if is_barred else next_round_text(book, state, self, self.hero, number.highest_pass)
        return Caption(
            label="Melee",
            variant=hero.name if len(state.living_foes) == 1 else f"{hero.name} at {foe.name}",
            stakes=(*self._wound_stakes(state), *self._fall_stakes(book, state)),
            detail=f"{number}. {next_round or 'Ends the round, so cast first.'}",
            actor=hero_card(self.hero),
            target=foe_card(self.foe),
        )

    def _fall_stakes(self, book: Book, state: State) -> list[Stake]:
        """A short line keeps only the first stakes. One marked hero comes first, as another fighter could save them."""
        own = Stake("falls", Fell, {"hero": state.heroes[self.hero].name}, bad=True)
        names = [state.heroes[other].name for other in at_risk(book, state, self.hero)]
        if len(names) > 1:
            stakes = [own, Stake("another falls", Fell, {"by_effect": True}, bad=True)]
        else:
            stakes = [*(Stake(f"{name} falls", Fell, {"hero": name}, bad=True) for name in names), own]
        return [WIPE_STAKE, *stakes] if names and len(names) + 1 == len(state.standing) else stakes

    def _wound_stakes(self, state: State) -> tuple[Stake, ...]:
        if state.foes[self.foe].hp == 1:
            return (kill_stake(state, self.foe),)
        hit = Stake("hit", Tested, {"occasion": "melee", "passed": True})
        return (hit, kill_stake(state, self.foe)) if state.carried.relics else (hit,)


@frozen
class Swing(RollStep):
    hero: int
    foe: int
    number: TargetNumber

    def roll(self, book: Book, state: State) -> Roll:
        """The odds tell one face from the next only while some effect asks about it."""
        reading = RollReading() if self._face_matters(book, state) else self.number
        return Roll(D6, f"{state.heroes[self.hero].name}'s Fight", reading)

    def resolve(self, context: Context, faces: Faces, value: int) -> None:
        hero, foe = context.state.heroes[self.hero], context.state.foes[self.foe]
        passed = self.number.read(D6, faces)
        context.emit(Tested("melee", "F6", hero.name, foe.name, self.number, passed, faces=faces))
        at = Occasion(self.hero, self.foe, facts=self._facts(*faces))
        if passed:
            context.enqueue(Wound(self.foe, by=self.hero), HERO_HITS.step(at))
        else:
            context.enqueue(Fall(self.hero, foe.name, ("missed", *at.facts)), AfterMiss(at))

    def _face_matters(self, book: Book, state: State) -> bool:
        at = Occasion(self.hero, self.foe)
        moments = HERO_HITS, HERO_MISSES, HERO_WOULD_FALL, HERO_FALLS
        return _statuses_ask_about_rolls(book) or any(one.is_awaited(book, state, at, "rolled") for one in moments)

    def _facts(self, face: int) -> tuple[str, ...]:
        faces = 1, D6.sides, self.number.highest_pass, self.number.highest_pass + 1
        return tuple([f"rolled {name}" for name, named in zip(ROLLS, faces, strict=True) if face == named])


@frozen
class AfterMiss(Step):
    """Nothing more comes of a miss that has lost the fight."""

    at: Occasion

    def run(self, context: Context) -> None:
        if context.state.standing:
            HERO_MISSES.happen(context, self.at)


@cache_per_book
def _statuses_ask_about_rolls(book: Book) -> bool:
    """One of them could be given after the die is read, and still ask about it."""
    effects = (effect for status in book.statuses.values() for effect in status.effects)
    return any(phrase.word == "rolled" for effect in effects for phrase in effect.conditions)


@cache_last_call
def melee_numbers(book: Book, state: State, foe: int) -> list[int]:
    """What each hero, standing or not, would have to roll at or under to hit this foe."""
    defense = state.foes[foe].defense
    return [FIGHT.value(book, state, one.fight, Occasion(hero, foe)) - defense for hero, one in enumerate(state.heroes)]


def melee_modifiers(book: Book, state: State, hero: int, foe: int) -> Modifiers:
    """What the ground, the monster's trait and any other effects add to a hero's Fight."""
    return by_name(FIGHT.changes(book, state, state.heroes[hero].fight, Occasion(hero, foe)))


@cache_last_call
def kept_back(book: Book, state: State, foe: int) -> dict[int, str]:
    """FA3 and FA5: the standing heroes who may not fight this foe, each with the name of what prevents it.

    Each obstacle picks only among those whom the earlier ones let through, so someone can always fight.
    """
    obstacles: dict[tuple[bool, str, int], list[int]] = {}  # The keys sort the ground's first.
    is_asked = HERO_FIGHTS.is_awaited(book, state, Occasion(foe=foe))
    for hero in state.standing if is_asked else ():
        for (source, place, _), _ in HERO_FIGHTS.ready(book, state, Occasion(hero, foe)):
            obstacles.setdefault((source.rule != VOCABULARY.ground_rule, source.name, place), []).append(hero)
    kept: dict[int, str] = {}
    for (_, name, _), heroes in sorted(obstacles.items()):
        if len({*kept, *heroes}) < len(state.standing):
            kept = dict.fromkeys(heroes, name) | kept
    trait = book.trait_of(state.foes[foe].kind)
    if trait.picks_on_weakest:
        fights = {hero: state.heroes[hero].fight for hero in state.standing if hero not in kept}
        kept |= {hero: trait.name for hero, fight in fights.items() if fight > min(fights.values())}
    return kept


@cache_last_call
def next_in_line(book: Book, state: State) -> int | None:
    """Of the other heroes who may fight, the first behind the last fighter. The leader comes after the rearguard.

    Before anyone has fought it is the rearguard, if both they and another may fight.
    """
    if not state.living_foes:
        return None
    kept = kept_back(book, state, state.living_foes[0])
    fighters = [hero for hero in state.standing if hero not in kept]
    if state.last_fighter is None:
        return fighters[-1] if len(fighters) > 1 and fighters[-1] == state.standing[-1] else None
    place = state.order.index(state.last_fighter)
    return next((hero for hero in (*state.order[place + 1 :], *state.order[:place]) if hero in fighters), None)
