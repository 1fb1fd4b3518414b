"""What an effect can do. Each outcome does nothing if its hero or its foe is past caring."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, NUMBER, Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.views import Stake
from dungeon_tui.rules.core.wording import upper_first
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import POINTS, STATS, Book, Point
from dungeon_tui.rules.might_mind_music.candle import FindWax, LoseWax
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle
from dungeon_tui.rules.might_mind_music.crawl.encounters import LoseFirstBlow
from dungeon_tui.rules.might_mind_music.crawl.loot import FindScroll
from dungeon_tui.rules.might_mind_music.crawl.tempers import raise_tempers
from dungeon_tui.rules.might_mind_music.moments import REGAINED, VOCABULARY
from dungeon_tui.rules.might_mind_music.state import Context, State
from dungeon_tui.rules.might_mind_music.written.attack import FreeAttack
from dungeon_tui.rules.might_mind_music.written.harm import Climb, Drop, Wound, Wounded, would_slay
from dungeon_tui.rules.might_mind_music.written.npcs import with_openings
from dungeon_tui.rules.might_mind_music.written.points import Regain, Regained, spend_point
from dungeon_tui.rules.might_mind_music.written.rounds import take_turn

outcome = VOCABULARY.outcome


@frozen
class Befell(Event):
    """An outcome that has no event among the rules."""

    rule = "D7"
    word: str
    by: str  # the foe whose ability it is, or else the relic or the like
    upon: str = ""  # the hero, NPC or scroll that it happened to
    what: str = ""

    @property
    def cue(self) -> str:
        return f"outcome-{self.word}"


def _is_an_ability(context: Context, at: Occasion) -> bool:
    abilities = () if at.foe == NOBODY else context.state.foes[at.foe].abilities
    return any(context.book.abilities[ability].name == at.source for ability in abilities)


def _tell(context: Context, at: Occasion, word: str, upon: str = "", what: str = "") -> None:
    by = context.state.foes[at.foe].name if _is_an_ability(context, at) else upper_first(at.source)
    context.emit(Befell(word, by, upon, what))


def _cause_of_defeat(context: Context, at: Occasion) -> str:
    return context.state.foes[at.foe].unnumbered_name(context.book) if _is_an_ability(context, at) else at.source


def _wound_stakes(book: Book, state: State, at: Occasion) -> tuple[Stake, ...]:
    label = "kill" if would_slay(book, state, at.foe, 1) else "wound"
    return (Stake(label, Wounded, {"foe": state.foes[at.foe].name}),)


# On a foe.


@outcome("wound-foe", "drops the foe $N rungs, with no defence", NUMBER, "foe", _wound_stakes)
def wound_foe(context: Context, at: Occasion, rungs: int) -> None:
    if at.foe in context.state.living_foes:
        context.enqueue(Wound(Occasion(at.hero, at.foe), rungs))


@outcome("attack-foe", "has the hero attack the foe, without using their turn", needs="hero foe", stakes=_wound_stakes)
def attack_foe(context: Context, at: Occasion, _: str) -> None:
    if at.hero in context.state.standing and at.foe in foe_traits.attackable_foes(context.state):
        context.enqueue(FreeAttack(at.hero, at.foe))


@outcome("heal-foe", "lifts the foe $N rungs", NUMBER, "foe")
def heal_foe(context: Context, at: Occasion, rungs: int) -> None:
    foe = context.state.foes[at.foe]
    if foe.alive and foe.rung:
        context.state = context.state.with_foe(at.foe, rung=max(foe.rung - rungs, 0))
        _tell(context, at, "heal-foe", foe.name)


@outcome("open-foe", "gives the foe $N openings", NUMBER, "foe")
def open_foe(context: Context, at: Occasion, openings: int) -> None:
    if at.foe in context.state.living_foes:
        context.state = with_openings(context.state, at.foe, openings)
        foe = context.state.foes[at.foe]
        _tell(context, at, "open-foe", foe.name, str(foe.openings))


@outcome("close-foe", "takes away the foe's openings", needs="foe")
def close_foe(context: Context, at: Occasion, _: str) -> None:
    if at.foe in context.state.living_foes:
        context.state = context.state.with_foe(at.foe, openings=0)
        _tell(context, at, "close-foe", context.state.foes[at.foe].name)


@outcome("silence-foe", "takes away the foe's special abilities", needs="foe")
def silence_foe(context: Context, at: Occasion, _: str) -> None:
    if at.foe in context.state.living_foes:
        _tell(context, at, "silence-foe", context.state.foes[at.foe].name)
        context.state = context.state.with_foe(at.foe, abilities=())


@outcome("replace-dead", "replaces the first foe that has been dead for $N rounds with a new one", NUMBER)
def replace_dead(context: Context, at: Occasion, rounds: int) -> None:
    state = context.state
    for index, fallen in enumerate(state.foes):
        if not fallen.alive and state.round - fallen.hurt_in >= rounds:
            born_with = context.book.foes[fallen.kind].abilities if fallen.kind else ()
            context.state = state.with_foe(index, rung=0, effects=(), abilities=born_with, openings=0)
            _tell(context, at, "replace-dead", fallen.name)
            return


@outcome("raise-tempers", "makes the foes angrier at once")
def anger(context: Context, at: Occasion, _: str) -> None:
    if context.state.living_foes:
        raise_tempers(context)


@outcome("lose-first-blow", "ends the heroes' turn, so that the foes strike next")
def lose_first_blow(context: Context, at: Occasion, _: str) -> None:
    if context.state.living_foes:
        context.enqueue(LoseFirstBlow())


# On a hero.


@outcome("harm-hero", "drops the hero $N rungs, with no defence", NUMBER, "hero")
def harm_hero(context: Context, at: Occasion, rungs: int) -> None:
    if at.hero in context.state.standing:
        _tell(context, at, "harm-hero", context.state.heroes[at.hero].name)
        context.enqueue(Drop(at.hero, _cause_of_defeat(context, at), rungs))


@outcome("heal-hero", "lifts the hero $N rungs", NUMBER, "hero")
def heal_hero(context: Context, at: Occasion, rungs: int) -> None:
    context.enqueue(Climb(at.hero, rungs))


@outcome("regain", "gives the hero back $N points: Might first, then Mind, Music and armour", NUMBER, "hero")
def regain(context: Context, at: Occasion, points: int) -> None:
    hero = context.state.heroes[at.hero]
    if hero.standing and hero.points_spent:
        context.enqueue(Regain(at.hero, points))


@outcome("restore", "gives the hero back all their $N", POINTS, "hero")
def restore(context: Context, at: Occasion, point: Point) -> None:
    hero = context.state.heroes[at.hero]
    if hero.standing and hero.left[point] < hero.full[point]:
        context.state = context.state.with_hero(at.hero, left=hero.left.with_score(point, hero.full[point]))
        context.emit(Regained(hero.name, point.title()))
        REGAINED.happen(context, Occasion(at.hero))


@outcome("spend-point", "has the hero give up a point of $N", POINTS, "hero")
def spend(context: Context, at: Occasion, point: Point) -> None:
    if context.state.heroes[at.hero].left[point]:
        spend_point(context, at.hero, point, purpose="effect", rule="D7")


@outcome("lose-point", "takes a point of $N from the hero; best is their highest stat", (*POINTS, "best"), "hero")
def lose_point(context: Context, at: Occasion, named: Point | Literal["best"]) -> None:
    hero = context.state.heroes[at.hero]
    point = max(STATS, key=lambda stat: hero.left[stat]) if named == "best" else named
    if hero.standing and hero.left[point]:
        context.state = context.state.with_point_lost(at.hero, point)
        _tell(context, at, "lose-point", hero.name, point.title())


@outcome("toll", "takes a point of $N from every hero, and a rung from the first who has none", POINTS)
def toll(context: Context, at: Occasion, point: Point) -> None:
    state = context.state
    _tell(context, at, "toll", what=point.title())
    without = [hero for hero in state.standing if not state.heroes[hero].left[point]]
    for hero in state.standing:
        context.state = context.state.with_point_lost(hero, point)
    if without:
        context.enqueue(Drop(without[0], _cause_of_defeat(context, at)))


@outcome("take-turn", "uses the hero's action for the round", needs="hero")
def use_action(context: Context, at: Occasion, _: str) -> None:
    take_turn(context, at.hero)


@outcome("act-again", "gives the hero back their action for the round", needs="hero")
def act_again(context: Context, at: Occasion, _: str) -> None:
    hero = context.state.heroes[at.hero]
    if hero.standing and hero.acted and context.state.living_foes:
        context.state = context.state.with_hero(at.hero, acted=False)
        _tell(context, at, "act-again", hero.name)


# On the party's supplies, which a table keeps only in a dungeon.


@outcome("gain-candle", "adds $N to the candle", NUMBER)
def gain_candle(context: Context, at: Occasion, wax: int) -> None:
    if context.state.has_candle:
        context.enqueue(FindWax(wax))


@outcome("lose-candle", "takes $N off the candle, as far as it goes", NUMBER)
def lose_candle(context: Context, at: Occasion, wax: int) -> None:
    context.enqueue(LoseWax(wax))


@outcome("burn-candle", "takes the time of $N candle, so that the dark may bite", NUMBER)
def burn_candle(context: Context, at: Occasion, wax: int) -> None:
    context.enqueue(BurnCandle(wax))


@outcome("gain-scroll", "gives the party a scroll of $N", "spells")
def gain_scroll(context: Context, at: Occasion, spell: str) -> None:
    if context.state.has_candle:
        context.enqueue(FindScroll(spell))


@outcome("lose-scroll", "takes the newest scroll for good")
def lose_scroll(context: Context, at: Occasion, _: str) -> None:
    if scrolls := context.state.scrolls:
        context.state = context.state.changed(scrolls=scrolls[:-1])
        _tell(context, at, "lose-scroll", context.book.spells[scrolls[-1]].name)
