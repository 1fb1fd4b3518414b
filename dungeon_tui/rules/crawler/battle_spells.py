"""The spells that do damage, but for Magic Missile. Strength adds nothing to them (C10), and armour counts (C3)."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, Stake, foe_card
from dungeon_tui.rules.crawler.attack import HITS, Attack
from dungeon_tui.rules.crawler.book import Book, Rank
from dungeon_tui.rules.crawler.harm import DEALS, Harm, falls, kills, kills_each, wound
from dungeon_tui.rules.crawler.powers import Spell, Target
from dungeon_tui.rules.crawler.state import Now, State
from dungeon_tui.rules.crawler.throws import Call, Noted, Sum, Throw


def named_first(named: tuple[int, ...], foes: list[int]) -> list[int]:
    return [foe for foe in dict.fromkeys((*named, *foes)) if foe in foes] if named else foes


@frozen
class SpellDamage(Throw):
    """A spell's dice, rolled for one foe."""

    spell: Spell
    foe: int

    def call(self, book: Book, state: State) -> Call:
        spell, foe = self.spell, state.foes[self.foe]
        reading = Sum((("armour", -foe.armour), ("wards", -foe.knacks.wards)), foe.hp)
        return Call(spell.verb, spell.rule, spell.written(book).dice, reading, state.heroes[spell.hero].name, foe.name)

    def follow(self, context: Now, value: int) -> None:
        wound(context, self.foe, value, self.spell.hero)


@frozen
class DivineSmite(Spell):
    """C15: an attack with extra damage, paid for even if it misses."""

    rule = "C15"

    foe: int
    weapon: str = ""
    modifier: int = 0

    @property
    def attack(self) -> Attack:
        return Attack(self.hero, self.foe, self.weapon, self.modifier)

    def aimed_at(self, state: State) -> Target:
        return Target.foe(state, self.foe)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return HITS, kills(state, self.foe), DEALS

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return self.attack.hindrances(book, state)

    def take_effect(self, context: Now) -> None:
        self.attack.swing(context, self.written(context.book).dice)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), warning=self.attack.blow(book, state).warning(book, state))


@frozen
class Blast(Spell):
    """C17: fire that fills a row. One roll serves every target."""

    rule = "C17"

    def foes(self, state: State) -> list[int]:
        raise NotImplementedError

    def allies(self, state: State) -> list[int]:
        return []

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        burnt = (evolve(falls(state, ally), label=f"{state.heroes[ally].name} falls") for ally in self.allies(state))
        return *kills_each(state, self.foes(state)), *burnt

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is there"

    def take_effect(self, context: Now) -> None:
        context.enqueue(Burn(self))

    def caption(self, book: Book, state: State) -> Caption:
        allies = [state.heroes[ally].name for ally in self.allies(state)]
        burnt = " and ".join(allies) if len(allies) < 3 else "your whole front row"
        return evolve(super().caption(book, state), warning=burnt and f"Burns {burnt} too!")


@frozen
class Burn(Throw):
    blast: Blast

    def call(self, book: Book, state: State) -> Call:
        return Call("fire", "C17", self.blast.written(book).dice, Sum(), state.heroes[self.blast.hero].name)

    def follow(self, context: Now, value: int) -> None:
        blast = self.blast
        for foe in blast.foes(context.state):
            wound(context, foe, value - context.state.foes[foe].against_spells, blast.hero)
            if (burnt := context.state.foes[foe]).knacks.regrows and burnt.hp and not burnt.scorched:
                context.state = context.state.with_foe(foe, scorched=True)
                context.emit(Noted("scorched", "CA8", burnt.name))
        context.enqueue(
            *(
                Harm(ally, value, f"their own {blast.written(context.book).name}")
                for ally in blast.allies(context.state)
            )
        )


@frozen
class BurningHands(Blast):
    """Every foe in melee, and cast from the front only."""

    def foes(self, state: State) -> list[int]:
        return state.foes_in("front")

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if state.heroes[self.hero].row != "front":
            yield "front row only"
        yield from super().hindrances(book, state)


@frozen
class FireBall(Blast):
    """All in melee, the party's front row among them, or else all the foes at range."""

    row: Rank

    def aimed_at(self, state: State) -> Target:
        return Target(self.row)

    def foes(self, state: State) -> list[int]:
        return state.foes_in(self.row)

    def allies(self, state: State) -> list[int]:
        return state.heroes_in("front") if self.row == "front" and state.house.fire_ball == "everyone" else []


@frozen
class TrollTheDead(Spell):
    """C19: a separate roll against each monster that is already damaged. `targets` only sets their order."""

    rule = "C19"

    targets: tuple[int, ...] = ()

    def foes(self, state: State) -> list[int]:
        damaged = [foe for foe in state.living_foes if state.foes[foe].hp < state.foes[foe].full_hp]
        return named_first(self.targets, damaged)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return kills_each(state, self.foes(state))

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is damaged"

    def take_effect(self, context: Now) -> None:
        context.enqueue(*(Troll(self, foe) for foe in self.foes(context.state)))


@frozen
class Troll(SpellDamage):
    """Unlike a missile, this roll has no bearing on any other foe."""

    @property
    def touches_only(self) -> str:
        return foe_card(self.foe)
