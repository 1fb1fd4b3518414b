"""M16 to M18: casting, backfires, and what each kind of spell does."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import Scouted
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music import abilities
from dungeon_tui.rules.might_mind_music.book import Book, Kind, Spell, Stat
from dungeon_tui.rules.might_mind_music.coins import Feat, Handful, must_stand
from dungeon_tui.rules.might_mind_music.exits import Escape
from dungeon_tui.rules.might_mind_music.fight import must_be_fighting, must_be_in_fight
from dungeon_tui.rules.might_mind_music.harm import Drop
from dungeon_tui.rules.might_mind_music.points import Regain
from dungeon_tui.rules.might_mind_music.state import Effect, Foe, Hero, Now, State, Step

ON_A_HERO: tuple[Kind, ...] = ("success", "raise", "mend")
ON_A_FOE: tuple[Kind, ...] = ("lower", "silence")
SIZED: tuple[Kind, ...] = ("success", "raise", "lower", "mend")


@frozen
class SpellWorked(Event):
    rule = "M18"
    hero: str
    spell: str
    kind: Kind
    target: str
    effect: str

    @property
    def cue(self) -> str:
        return f"spell-{self.kind}"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "spells")


@frozen
class Backfired(Event):
    rule = "M17"
    hero: str
    spell: str


def effect_of(spell: Spell) -> str:
    """What it does, in a few words: `Do -2`."""
    several = spell.size > 1
    return {
        "success": f"next {spell.size} throws succeed" if several else "next throw succeeds",
        "raise": f"{spell.raises.title()} +{spell.size}",
        "lower": f"Do -{spell.size}",
        "mend": f"regain {spell.size} point{'s' * several}",
        "escape": "escape any fight",
        "scout": "map the rooms ahead",
        "silence": "no special ability",
        "story": "what the game master says",
    }[spell.kind]


def targets(state: State, spell: Spell) -> list[int]:
    """Heroes or NPCs, as the spell's kind has it. One that takes no target has the single target 0."""
    return state.standing if spell.kind in ON_A_HERO else state.living_foes if spell.kind in ON_A_FOE else [0]


def jobs(book: Book, state: State, spell: Spell, ahead: Stat | None = None) -> tuple[int, ...]:
    """The targets for which it would change anything, in a fight or with a throw of `ahead` to come."""
    fighting, heroes, foes = bool(state.living_foes), state.heroes, state.foes
    match spell.kind:
        case "success" if fighting or ahead:
            return tuple([hero for hero in state.standing if heroes[hero].granted < spell.size])
        case "raise" if fighting or ahead == spell.raises:
            return tuple([hero for hero in state.standing if spell.name not in heroes[hero].under])
        case "lower":
            fresh = [foe for foe in state.living_foes if spell.name not in foes[foe].under]
            return tuple([foe for foe in fresh if abilities.do(book, state, foes[foe]).count > 1])
        case "mend":
            return tuple([hero for hero in state.standing if heroes[hero].spent])
        case "silence":
            return tuple([foe for foe in state.living_foes if foes[foe].abilities])
        case "escape" if fighting:
            return (0,)
        case "scout" if not fighting and not state.knows_map:
            return (0,)
    return ()


def _subject(state: State, spell: Spell, target: int) -> Hero | Foe | None:
    return state.heroes[target] if spell.kind in ON_A_HERO else state.foes[target] if spell.kind in ON_A_FOE else None


def must_suit(state: State, spell: Spell, target: int) -> Iterator[str]:
    subject = _subject(state, spell, target)
    if isinstance(subject, Hero):
        yield from must_stand(subject)
    elif isinstance(subject, Foe):
        yield from must_be_in_fight(subject)
    elif spell.kind == "escape":
        yield from must_be_fighting(state)


def aimed(caption: Caption, state: State, spell: Spell, target: int) -> Caption:
    subject = _subject(state, spell, target)
    if subject is None:
        return caption
    card = hero_card(target) if isinstance(subject, Hero) else foe_card(target)
    return evolve(caption, variant=subject.name if len(targets(state, spell)) > 1 else "", target=card)


def with_effect(effects: tuple[Effect, ...], effect: Effect) -> tuple[Effect, ...]:
    """M18: a spell does not stack with itself."""
    return (*(other for other in effects if other.source != effect.source), effect)


@frozen
class TakeEffect(Step):
    hero: int
    spell: Spell
    target: int

    def run(self, context: Now) -> None:
        state, spell, target = context.state, self.spell, self.target
        subject, caster = _subject(state, spell, target), state.heroes[self.hero].name
        context.emit(SpellWorked(caster, spell.name, spell.kind, subject.name if subject else "", effect_of(spell)))
        match spell.kind:
            case "success":
                context.state = state.with_hero(target, granted=max(state.heroes[target].granted, spell.size))
            case "raise":
                raised = Effect(spell.name, spell.raises, spell.size)
                context.state = state.with_hero(target, effects=with_effect(state.heroes[target].effects, raised))
            case "lower":
                lowered = Effect(spell.name, "do", -spell.size)
                context.state = state.with_foe(target, effects=with_effect(state.foes[target].effects, lowered))
            case "mend":
                context.enqueue(Regain(target, spell.size))
            case "escape":
                context.enqueue(Escape())
            case "scout":
                context.enqueue(LearnMap())
            case "silence":
                context.state = state.with_foe(target, abilities=())


@frozen
class LearnMap(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(context.state, knows_map=True)
        context.emit(Scouted())


@frozen
class Backfire(Step):
    """M17: the caster drops a rung, with no defence."""

    hero: int
    spell: str

    def run(self, context: Now) -> None:
        context.emit(Backfired(context.state.heroes[self.hero].name, self.spell))
        if context.state.house.backfire == "rung":
            context.enqueue(Drop(self.hero, "a backfire"))


@frozen
class Cast(Feat):
    """M16: a spell takes the action, and a throw of the stat that it is tied to."""

    rule = "M16"
    occasion = "cast"

    spell: Spell
    target: int = 0

    @property
    def key(self) -> str:
        return f"cast {self.hero} {self.spell.name.casefold()} {self.target}"

    def stat(self, state: State) -> Stat:
        return self.spell.stat

    def against(self, state: State) -> str:
        return self.spell.name

    def coins(self, book: Book, state: State) -> Handful:
        coins = super().coins(book, state)
        return abilities.spell_on(book, state.foes[self.target], coins) if self.spell.kind in ON_A_FOE else coins

    def known(self, state: State) -> bool:
        return self.spell in state.heroes[self.hero].spells

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (TakeEffect(self.hero, self.spell, self.target),)

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (Backfire(self.hero, self.spell.name),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if not self.known(state):
            yield f"{state.heroes[self.hero].name} does not know {self.spell.name}"
        yield from must_suit(state, self.spell, self.target)

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("works", SpellWorked), Stake("backfire", Backfired, bad=True)
        floor = ", down to 1" * (self.spell.kind == "lower")
        caption = self._caption(self.spell.name, f"{self.spell.name}: {effect_of(self.spell)}{floor}.", *stakes)
        dying = state.house.backfire == "rung" and state.heroes[self.hero].health == "Bleeding"
        return aimed(evolve(caption, warning="A backfire kills." if dying else ""), state, self.spell, self.target)
