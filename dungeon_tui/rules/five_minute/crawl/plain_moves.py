"""D8 and FA10: the move that Enter takes, the one that Fight on repeats, and those that are made unasked."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core import fight_on, steps
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import CAST_ANYWAY, FIGHT, FOE_SAVE, POOL_KEPT
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.attack import Melee, kept_back, melee_numbers
from dungeon_tui.rules.five_minute.written.casting import CastAtFoe
from dungeon_tui.rules.five_minute.written.foresight import at_risk
from dungeon_tui.rules.five_minute.written.potions import Potion, can_revive
from dungeon_tui.rules.five_minute.written.spells import SPELLS, MagicMissile, Regenerate, TurnUndead, WoundingSpell

MOST_ROUNDS = 5
EVEN_ODDS = 3  # the number that half of a d6's faces pass


class CarefulChoice(Choice):
    """If one bad roll could lose the crawl, Enter first does whatever might help and risks nobody.

    It also casts first if that lifts the blow, and takes none of the reserve.
    """

    @property
    def default(self) -> steps.Action[Any, Any]:
        book, state = self._book, self._state
        if is_last_stand(book, state):
            for means in Regenerate, Potion, WoundingSpell:
                for action in self.legal:
                    if isinstance(action, means) and not _risks_the_caster(book, state, action):
                        return action
        for cast in self.actions:
            if isinstance(cast, CastAtFoe) and not cast.objection(book, state) and _lifts_the_blow(book, state, cast):
                return cast
        return super().default


def _lifts_the_blow(book: Book, state: State, cast: CastAtFoe) -> bool:
    _, from_reserve = cast.payment(book, state)
    return cast.fight_gained(book, state) > 0 and not from_reserve and not cast.may_fell_caster(book, state)


def _risks_the_caster(book: Book, state: State, action: Action) -> bool:
    return isinstance(action, WoundingSpell) and action.may_fell_caster(book, state)


class FightOn(fight_on.FightOn[Book, State]):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        if at_risk(book, state, plain_attack(book, state).hero):
            yield "marked heroes could fall"
        elif is_last_stand(book, state) and state.fallen and can_revive(state):
            yield "revive someone first"

    def caption(self, book: Book, state: State) -> Caption:
        caption = super().caption(book, state)
        if not book.rooms.brisk:
            return caption
        name = state.heroes[plain_attack(book, state).hero].name
        return evolve(caption, detail=f"{name} fights. Melee and free spells go on until a fall or a real choice.")


FIGHT_ON: Action = FightOn(MOST_ROUNDS, "Melee, with no spells, until someone falls or the odds change.")


@cache_last_call
def attacks_in_order(book: Book, state: State) -> list[Melee]:
    """First come the heroes whose turn would put the fewest others at risk, and of those, the likeliest to hit."""
    attacks = [Melee(hero, foe) for hero in state.standing for foe in state.living_foes]
    numbers = {foe: melee_numbers(book, state, foe) for foe in state.living_foes}
    return sorted(attacks, key=lambda one: (len(at_risk(book, state, one.hero)), -numbers[one.foe][one.hero]))


@cache_last_call
def plain_attack(book: Book, state: State) -> Melee:
    return next(attack for attack in attacks_in_order(book, state) if not attack.objection(book, state))


def is_last_stand(book: Book, state: State) -> bool:
    """Whether the next failure could leave nobody standing."""
    others = at_risk(book, state, plain_attack(book, state).hero) if state.living_foes else {}
    return len(state.standing) - len(others) <= 1


def watched(book: Book, state: State) -> tuple[int, ...]:
    if not state.living_foes or not state.standing:
        return ()
    attack = plain_attack(book, state)
    numbers = melee_numbers(book, state, attack.foe)
    number = numbers[attack.hero]
    if book.rooms.brisk:
        # Odds that stay good are no reason to stop. A mark that keeps a better fighter back is one in every round.
        is_dilemma = any(numbers[rival] > number for rival in _rivals(book, state, attack))
        number = -state.round if is_dilemma else min(max(number, 1), EVEN_ODDS)
    return len(state.standing), len(state.living_foes), state.potions, number, len(at_risk(book, state, attack.hero))


def _rivals(book: Book, state: State, attack: Melee) -> list[int]:
    kept = kept_back(book, state, attack.foe)
    return [hero for hero in state.standing if hero != attack.hero and hero not in kept]


def obvious_attack(book: Book, state: State) -> Melee | None:
    """FA10: even odds or better for the only fighter, or for the best if only they are marked."""
    if len(state.standing) == 1 or len(state.living_foes) != 1:
        return None
    attack = plain_attack(book, state)
    numbers = melee_numbers(book, state, attack.foe)
    if numbers[attack.hero] < EVEN_ODDS or at_risk(book, state, attack.hero):
        return None
    # Potions are not counted here, as the solver works a fight out once for any number of them.
    for hero in state.fallen:
        has_spells = book.classes[state.heroes[hero].calling].spells
        if has_spells or numbers[hero] > numbers[attack.hero] or book.trait_of(state.foes[attack.foe].kind).steals:
            return None
    for rival in _rivals(book, state, attack):
        if numbers[rival] > numbers[attack.hero] or not at_risk(book, state, rival):
            return None
    return attack


class CastUnasked(Event):
    rule = "FA10"


class _SayUnasked(Step):
    def run(self, context: Context) -> None:
        context.emit(CastUnasked())


@cache_last_call
def free_spell(book: Book, state: State) -> WoundingSpell | None:
    """FA10: Turn Undead, or a Missile where Weakness is of no use, if there is nothing to be said against it."""
    if not book.rooms.brisk or len(state.living_foes) != 1:
        return None
    (target,) = state.living_foes
    foe = state.foes[target]
    casts: list[WoundingSpell] = []
    if foe.undead or CAST_ANYWAY.is_awaited(book, state):
        casts += [TurnUndead(hero, target, then=(_SayUnasked(),)) for hero in _casters_of(book, state, "turn-undead")]
    if foe.hp < foe.full_hp and (foe.hp == 1 or not foe.defense):
        mages = [hero for hero in _casters_of(book, state, "magic-missile") if state.heroes[hero].pool]
        casts += [MagicMissile(hero, target, then=(_SayUnasked(),)) for hero in mages]
    return next((cast for cast in casts if not cast.objection(book, state) and _is_free(book, state, cast)), None)


def _casters_of(book: Book, state: State, spell: str) -> list[int]:
    """Those who know it, and have no other spell that they might want this round, such as one from a pack."""
    casters = []
    for index, hero in enumerate(state.heroes):
        known = book.classes[hero.calling].spells
        if spell in known and not hero.has_cast and not (hero.regenerate and state.fallen) and {*known} <= {*SPELLS}:
            casters.append(index)
    return casters


def _is_free(book: Book, state: State, cast: WoundingSpell) -> bool:
    """Whether it risks nobody, and spends nothing that would be worth more in a later round or room."""
    from_pool, from_reserve = cast.payment(book, state)
    if from_reserve or cast.may_fell_caster(book, state) or (from_pool and POOL_KEPT.is_awaited(book, state)):
        return False
    if from_pool and is_last_stand(book, state):  # The round's spell might better be Cloud of Smoke.
        return False
    has_few_uses = from_pool or not state.foes[cast.foe].undead or state.house.turn_undead == "once-a-room"
    return state.foes[cast.foe].hp == 1 or not (has_few_uses and _timing_matters(book, state))


def _timing_matters(book: Book, state: State) -> bool:
    """A spell may be worth more at another HP, or in a round for which there is no other."""
    words = ["foe-hp", "foe-hurt"]
    if any(hero.has_cast or (hero.standing and hero.pool > 1) for hero in state.heroes):
        words += ["has-cast", "anyone-has-cast"]
    return any(moment.is_awaited(book, state, condition=word) for moment in (FIGHT, FOE_SAVE) for word in words)
