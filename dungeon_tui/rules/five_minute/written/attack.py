"""F6: melee."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.views import Caption, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.foe_traits import NO_TRAIT, ExploitMiss, fight_modifier, trait_of
from dungeon_tui.rules.five_minute.grounds import ground_bonus, heroes_in_reach
from dungeon_tui.rules.five_minute.state import Action, Context, State
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, Fall, Wound, must_be_alive, must_stand, wound_stake
from dungeon_tui.rules.five_minute.written.rounds import EndRound
from dungeon_tui.rules.five_minute.written.stat_checks import Modifiers, StatCheck, TargetNumber


@frozen
class Melee(Action):
    """One hero tests Fight less Defense. Success wounds the monster, and failure fells the hero. It ends the round."""

    plain = True

    hero: int
    foe: int
    modifier: int = 0  # a game master's, at a table

    def number(self, book: Book, state: State) -> TargetNumber:
        return _melee_number(book, state, self.hero, self.foe).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_be_alive(state, self.foe)
        if obstacle := kept_back_by(book, state, self.hero, self.foe):
            yield f"kept back: {obstacle}"

    def run(self, context: Context) -> None:
        hero, foe = context.state.heroes[self.hero], context.state.foes[self.foe]
        check = StatCheck(
            occasion="melee",
            rule="F6",
            who=hero.name,
            against=foe.name,
            number=self.number(context.book, context.state),
            success=(Wound(self.foe, by=self.hero),),
            failure=(Fall(self.hero, cause=foe.name), ExploitMiss(self.foe)),
        )
        context.enqueue(check, EndRound(fighter=self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        return Caption(
            label="Melee",
            variant=hero.name if len(state.living_foes) == 1 else f"{hero.name} at {foe.name}",
            stakes=(wound_stake(state, self.foe), FALL_STAKE),
            detail=f"{self.number(book, state)}. Ends the round, so cast first.",
            actor=hero_card(self.hero),
            target=foe_card(self.foe),
        )


def _melee_number(book: Book, state: State, hero: int, foe: int) -> TargetNumber:
    defense = ("Defense", -state.foes[foe].defense)
    return TargetNumber("Fight", state.heroes[hero].fight, (defense, *melee_modifiers(book, state, hero, foe)))


@cache_last_call
def melee_numbers(book: Book, state: State, foe: int) -> list[int]:
    """What each hero, standing or not, would have to roll at or under to hit this foe."""
    return [_melee_number(book, state, hero, foe).value for hero in range(len(state.heroes))]


def melee_modifiers(book: Book, state: State, hero: int, foe: int) -> Modifiers:
    """FA3 and FA5: what the ground and the monster's trait add to a hero's Fight."""
    modifiers = []
    ground = book.grounds.get(state.ground)
    if ground and (bonus := ground_bonus(ground, state.heroes[hero].calling)):
        modifiers.append((ground.name, bonus))
    trait = trait_of(book, state.foes[foe])
    if trait is not NO_TRAIT:
        modifiers.append((trait.name, fight_modifier(trait, state, hero, state.foes[foe])))
    return tuple(modifiers)


def kept_back_by(book: Book, state: State, hero: int, foe: int) -> str:
    """FA3 and FA5: the name of the ground or trait that keeps a standing hero out of melee, or an empty string.

    A trait picks only among those whom the ground lets through, so someone can always fight.
    """
    in_reach = state.standing
    if ground := book.grounds.get(state.ground):
        in_reach = heroes_in_reach(ground, state)
        if hero not in in_reach:
            return ground.name
    trait = trait_of(book, state.foes[foe])
    if trait.picks_on_weakest and any(state.heroes[other].fight < state.heroes[hero].fight for other in in_reach):
        return trait.name
    return ""
