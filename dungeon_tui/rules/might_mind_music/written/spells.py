"""M16 to M18: casting, backfires, and what each kind of spell does."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import Scouted
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Spell, SpellKind, Stat
from dungeon_tui.rules.might_mind_music.state import Context, StatChange, State, Step
from dungeon_tui.rules.might_mind_music.written.fleeing import ESCAPE
from dungeon_tui.rules.might_mind_music.written.harm import Drop, would_kill
from dungeon_tui.rules.might_mind_music.written.points import Regain
from dungeon_tui.rules.might_mind_music.written.rounds import must_be_alive, must_be_fighting, must_stand
from dungeon_tui.rules.might_mind_music.written.stat_checks import CoinMoments, StatCheck

KINDS_CAST_ON_HERO: tuple[SpellKind, ...] = ("success", "raise", "mend")
KINDS_CAST_ON_FOE: tuple[SpellKind, ...] = ("lower", "silence")
KINDS_WITH_SIZE: tuple[SpellKind, ...] = ("success", "raise", "lower", "mend")
NO_TARGET = 0  # the target of a spell that is cast on nobody


@frozen
class SpellWorked(Event):
    rule = "M18"
    hero: str
    spell: str
    kind: SpellKind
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


def effect_text(spell: Spell) -> str:
    """What it does, in a few words: `Do -2`."""
    match spell.kind:
        case "success":
            return f"next {spell.size} throws succeed" if spell.size > 1 else "next throw succeeds"
        case "raise":
            return f"{spell.raises.title()} +{spell.size}"
        case "lower":
            return f"Do -{spell.size}"
        case "mend":
            return f"regain {counted(spell.size, 'point')}"
        case "escape":
            return "escape any fight"
        case "scout":
            return "map the rooms ahead"
        case "silence":
            return "no special ability"
        case "story":
            return "what the game master says"


def must_be_valid_target(state: State, spell: Spell, target: int) -> Iterator[str]:
    if spell.kind in KINDS_CAST_ON_HERO:
        yield from must_stand(state.heroes[target])
    elif spell.kind in KINDS_CAST_ON_FOE:
        yield from must_be_alive(state.foes[target])
    elif spell.kind == "escape":
        yield from must_be_fighting(state)


def _target_name(state: State, spell: Spell, target: int) -> str:
    if spell.kind in KINDS_CAST_ON_HERO:
        return state.heroes[target].name
    if spell.kind in KINDS_CAST_ON_FOE:
        return state.foes[target].name
    return ""


def caption_with_target(caption: Caption, state: State, spell: Spell, target: int) -> Caption:
    """The caption points at the target's card, and names the target if there is a choice of them."""
    if spell.kind in KINDS_CAST_ON_HERO:
        card = hero_card(target)
    elif spell.kind in KINDS_CAST_ON_FOE:
        card = foe_card(target)
    else:
        return caption
    variant = _target_name(state, spell, target) if len(side_of(state, spell)) > 1 else ""
    return evolve(caption, variant=variant, target=card)


def with_effect(effects: tuple[StatChange, ...], effect: StatChange) -> tuple[StatChange, ...]:
    """M18: a spell does not stack with itself."""
    return (*(other for other in effects if other.source != effect.source), effect)


def side_of(state: State, spell: Spell) -> list[int]:
    """Everyone whom the spell could be cast on."""
    if spell.kind in KINDS_CAST_ON_HERO:
        return state.standing
    return state.living_foes if spell.kind in KINDS_CAST_ON_FOE else []


def spreads(book: Book, state: State, caster: int, spell: Spell) -> bool:
    return len(side_of(state, spell)) > 1 and bool(moments.SPELL_SPREADS.granted_by(book, state, Occasion(caster)))


@frozen
class ApplySpell(Step):
    caster: int
    spell: Spell
    target: int

    def run(self, context: Context) -> None:
        targets = [self.target]
        if spreads(context.book, context.state, self.caster, self.spell):
            moments.SPELL_SPREADS.grant(context, Occasion(self.caster))
            targets += [other for other in side_of(context.state, self.spell) if other != self.target]
        for target in targets:
            context.enqueue(SpellWorks(self.caster, self.spell, target))
            if self.spell.kind in KINDS_CAST_ON_FOE:
                context.enqueue(moments.SPELL_LANDS.step(Occasion(self.caster, target)))


class SpellWorks(ApplySpell):
    """The spell works on this target alone."""

    def run(self, context: Context) -> None:
        state, spell, target = context.state, self.spell, self.target
        caster = state.heroes[self.caster].name
        context.emit(
            SpellWorked(caster, spell.name, spell.kind, _target_name(state, spell, target), effect_text(spell))
        )
        match spell.kind:
            case "success":
                context.state = state.with_hero(target, granted=max(state.heroes[target].granted, spell.size))
            case "raise":
                raised = StatChange(spell.name, spell.raises, spell.size)
                context.state = state.with_hero(target, effects=with_effect(state.heroes[target].effects, raised))
            case "lower":
                lowered = StatChange(spell.name, "do", -spell.size)
                context.state = state.with_foe(target, effects=with_effect(state.foes[target].effects, lowered))
            case "mend":
                context.enqueue(Regain(target, spell.size))
            case "escape":
                context.enqueue(ESCAPE)
            case "scout":
                context.enqueue(LearnMap())
            case "silence":
                context.state = state.with_foe(target, abilities=())


class LearnMap(Step):
    def run(self, context: Context) -> None:
        context.state = context.state.changed(knows_map=True)
        context.emit(Scouted())


@frozen
class Backfire(Step):
    """M17: the caster drops a rung, with no defence."""

    caster: int
    spell: str

    def run(self, context: Context) -> None:
        context.emit(Backfired(context.state.heroes[self.caster].name, self.spell))
        if context.state.house.backfire == "rung":
            context.enqueue(Drop(self.caster, "a backfire"))
        context.enqueue(moments.BACKFIRED.step(Occasion(self.caster)))


@frozen
class Cast(StatCheck):
    """M16: a spell takes the action, and a throw of the stat that it is tied to."""

    rule = "M16"
    occasion = "cast"

    spell: Spell
    target: int = NO_TARGET

    @property
    def key(self) -> str:
        return f"cast {self.hero} {self.spell.name.casefold()} {self.target}"

    def stat(self, state: State) -> Stat:
        return self.spell.stat

    def against(self, state: State) -> str:
        return self.spell.name

    def coin_moments(self, state: State) -> CoinMoments:
        usual = super().coin_moments(state)
        if self.spell.kind in KINDS_CAST_ON_FOE:
            return *usual, (moments.SPELL_AT_FOE_COINS, Occasion(self.hero, self.target))
        return usual

    def is_known(self, state: State) -> bool:
        return self.spell in state.heroes[self.hero].spells

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return ApplySpell(self.hero, self.spell, self.target), moments.SPELL_CAST.step(Occasion(self.hero))

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (Backfire(self.hero, self.spell.name),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if not self.is_known(state):
            yield f"{state.heroes[self.hero].name} does not know {self.spell.name}"
        yield from must_be_valid_target(state, self.spell, self.target)

    def caption(self, book: Book, state: State) -> Caption:
        effect = effect_text(self.spell)
        if self.spell.kind == "lower":
            effect += ", down to 1"
        if spreads(book, state, self.hero, self.spell):
            effect += ", for all of them"
        stakes = Stake("works", SpellWorked), Stake("backfire", Backfired, bad=True)
        caption = self._caption(self.spell.name, f"{self.spell.name}: {effect}.", *stakes)
        if state.house.backfire == "rung" and would_kill(book, state, self.hero, 1):
            caption = evolve(caption, warning="A backfire kills.")
        return caption_with_target(caption, state, self.spell, self.target)
