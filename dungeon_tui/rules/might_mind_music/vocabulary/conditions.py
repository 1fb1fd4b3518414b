"""What an effect can ask before it acts."""

from dungeon_tui.rules.core.effects.vocabulary import NUMBER, Occasion
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point
from dungeon_tui.rules.might_mind_music.moments import VOCABULARY
from dungeon_tui.rules.might_mind_music.state import State

condition = VOCABULARY.condition

VOCABULARY.fact("paid", "a point or an item was given up for the attack")
VOCABULARY.fact("pressed", "a point of Might bought the attack's success")
VOCABULARY.fact("defence", "the point was sacrificed to stop a blow")
VOCABULARY.fact("last-room", "it is the boss's room")
for _point in POINTS:
    VOCABULARY.fact(_point, f"the point is one of {_point.title()}")
for _throw in ("cast", "talk", "sneak", "flee"):
    VOCABULARY.fact(_throw, f"the throw is to {_throw}")


@condition("boss", "the foe is a boss", needs="foe")
def boss(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.is_boss(book, at.foe)


@condition("first-foe", "the foe is the first that is still up", needs="foe")
def first_foe(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.living_foes[:1] == [at.foe]


@condition("undead", "the foe is met in bands of the undead", needs="foe")
def undead(book: Book, state: State, at: Occasion, _: str) -> bool:
    return any(band.kin == "undead" and state.foes[at.foe].kind in band.foes for band in book.bands)


@condition("bleeding", "the foe has been wounded", needs="foe")
def bleeding(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.foes[at.foe].rung > 0


@condition("dying", "the foe is on its last rung", needs="foe")
def dying(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.foes[at.foe].wounds_to_kill <= 1


@condition("unhurt-for", "the foe's last wound is $N or more rounds old", NUMBER, "foe")
def unhurt_for(book: Book, state: State, at: Occasion, rounds: int) -> bool:
    return state.round - state.foes[at.foe].hurt_in >= rounds


@condition("open", "the foe is open", needs="foe")
def is_open(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.foes[at.foe].openings > 0


@condition("any-open", "some foe has $N or more openings", NUMBER)
def any_open(book: Book, state: State, at: Occasion, openings: int) -> bool:
    return any(state.foes[foe].openings >= openings for foe in state.living_foes)


@condition("has-ability", "the foe has a special ability", needs="foe")
def has_ability(book: Book, state: State, at: Occasion, _: str) -> bool:
    return bool(state.foes[at.foe].abilities)


@condition("any-dead", "a foe lies dead in the room")
def any_dead(book: Book, state: State, at: Occasion, _: str) -> bool:
    return any(not foe.alive for foe in state.foes)


@condition("hurt", "the hero has dropped $N or more rungs", NUMBER, "hero")
def hurt(book: Book, state: State, at: Occasion, rungs: int) -> bool:
    return state.heroes[at.hero].rung >= rungs


@condition("spent", "the hero has a point to regain", needs="hero")
def spent(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.heroes[at.hero].standing and state.heroes[at.hero].points_spent > 0


@condition("missing", "the hero has $N to regain", POINTS, "hero")
def missing(book: Book, state: State, at: Occasion, point: Point) -> bool:
    return state.heroes[at.hero].left[point] < state.heroes[at.hero].full[point]


@condition("has-point", "the hero has $N left", POINTS, "hero")
def has_point(book: Book, state: State, at: Occasion, point: Point) -> bool:
    return state.heroes[at.hero].left[point] > 0


@condition("has-turn", "the hero has yet to act", needs="hero")
def has_turn(book: Book, state: State, at: Occasion, _: str) -> bool:
    return at.hero in state.yet_to_act


@condition("caster", "a hero knows a spell")
def caster(book: Book, state: State, at: Occasion, _: str) -> bool:
    return any(state.heroes[hero].spells for hero in state.standing)


@condition("anyone-with", "a hero has $N when rested", POINTS)
def anyone_with(book: Book, state: State, at: Occasion, point: Point) -> bool:
    return any(state.heroes[hero].full[point] for hero in state.standing)


@condition("candle-at-least", "the candle has $N or more", NUMBER)
def candle_at_least(book: Book, state: State, at: Occasion, wax: int) -> bool:
    """At a table, the light is the game master's affair."""
    return state.candle >= wax or not state.has_candle


@condition("dark", "the candle is out")
def dark(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.dark
