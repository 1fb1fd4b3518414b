"""What a crawl adds to a fight: who is there, the blows that they announce, and how a long fight turns."""

from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.crawler.book import Band, Book, Danger
from dungeon_tui.rules.crawler.foes import FoesTurn, with_arrivals, yet_to_act
from dungeon_tui.rules.crawler.knacks import lose_turns, rally
from dungeon_tui.rules.crawler.state import Foe, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted
from dungeon_tui.rules.crawler.turns import NextRound, foes_strike_first, heroes_in_reach


def danger(book: Book, room: Room) -> Danger:
    return book.rooms.dangers[room.danger - 1]


def band(book: Book, room: Room) -> Band:
    """CA2: the foes that a seed puts in this room."""
    boss, rank = room.role is Role.BOSS, room.danger
    if room.role in (Role.PARLEY, Role.CAMP):
        rank = danger(book, room).strangers or rank
    found = room.draw_band([band for band in book.bands.values() if (band.boss if boss else band.danger == rank)])
    short = not boss and rank > 1 and room.depth <= book.fights.shallows and len(found.foes) > 1
    return evolve(found, foes=found.foes[1:]) if short else found


def winding_up(book: Book, foe: Foe) -> bool:
    return bool(foe.kind) and foe.damage == book.foes[foe.kind].heavy_blow


def fight_on(state: State, room: Room) -> Step | None:
    """C8: when the heroes have acted, the monsters do, and then a new round begins."""
    if any(hero.has_turn for hero in state.heroes):
        return None
    return FoesTurn() if yet_to_act(state) else NewRound(room)


@cache_per_book
def _met(book: Book, kinds: tuple[str, ...], knows_weakness: bool, surprised: bool) -> tuple[Foe, ...]:
    foes = []
    for kind, name in zip(kinds, numbered_apart(book.foes[kind].name for kind in kinds), strict=True):
        written = book.foes[kind]
        armour = max(written.armour - book.fights.weakness_armour * bool(knows_weakness and written.weakness), 0)
        foes.append(evolve(Foe.of(book, kind), name=name, armour=armour, knacks=written.knacks, acted=surprised))
    return tuple(foes)


@frozen
class StartFight(Step):
    """The side that is `surprised` loses the first round."""

    room: Room
    surprised: Literal["", "party", "foes"] = ""

    def run(self, context: Now) -> None:
        book, found = context.book, band(context.book, self.room)
        foes = _met(book, found.foes + found.reinforcements, context.state.knows_weakness, self.surprised == "foes")
        here, coming = foes[: len(found.foes)], foes[len(found.foes) :]
        roused = tuple(sorted({*context.state.roused, self.room.id}))
        context.state = evolve(context.state.with_visit(coming=coming, edge=book.fights.edge), roused=roused)
        for written in (book.foes[kind] for kind in dict.fromkeys(found.foes)):
            context.emit(Noted("foe-appeared", "CA2", written.name, written.text))
            if written.weakness and context.state.knows_weakness:
                context.emit(Noted("weakness-used", "CA7", written.name, written.weakness, book.fights.weakness_armour))
        if coming:
            context.emit(Noted("reinforcements-heard", "CA3", amount=book.fights.reinforcements_round))
        if self.surprised == "party":
            context.state = foes_strike_first(context.state)
        context.state = with_arrivals(context.state, here)
        context.enqueue(Announce(self.room))


@frozen
class NewRound(Step):
    room: Room

    def run(self, context: Now) -> None:
        context.enqueue(NextRound(), Rally(), Reinforce(), Fury(), Announce(self.room))


@frozen
class Rally(Step):
    def run(self, context: Now) -> None:
        rally(context)
        lose_turns(context)


@frozen
class Reinforce(Step):
    """CA3: those who were heard coming arrive, unless Hold Portal has shut them out."""

    def run(self, context: Now) -> None:
        visit = context.state.visit
        if visit.coming and context.state.round >= context.book.fights.reinforcements_round:
            context.state = context.state.with_visit(coming=())
            if "ahead" in visit.held:
                context.emit(Noted("reinforcements-shut-out", "CA3 C20"))
            else:
                context.emit(Noted("reinforcements-came", "CA3", " and ".join(foe.name for foe in visit.coming)))
                context.state = with_arrivals(context.state, visit.coming)


@frozen
class Fury(Step):
    """CA4: a fight that drags on turns against the party, as some parties can neither hurt nor be hurt."""

    def run(self, context: Now) -> None:
        if context.state.round >= context.book.fights.fury_round:
            context.state = context.state.with_visit(fury=context.state.visit.fury + 1)
            context.emit(Noted("fury", "CA4", amount=context.state.visit.fury))


@frozen
class Announce(Step):
    """CA3: each foe shows whom it will strike this round, and whether the blow is its heavy one."""

    room: Room

    def run(self, context: Now) -> None:
        state, book = context.state, context.book
        ordered = [self._quarry(book, state, at) for at in state.living_foes if state.foes[at].knacks.commands]
        foes = list(state.foes)
        for index in state.living_foes:
            foe = state.foes[index]
            written = book.foes[foe.kind]
            obeys = ordered and ordered[0] in heroes_in_reach(state, foe.row)
            mark = ordered[0] if obeys else self._quarry(book, state, index)
            heavy = None if (state.round - written.opens_heavy) % book.fights.heavy_blow_every else written.heavy_blow
            gathering = bool(written.heavy_blow and not heavy)
            foes[index] = evolve(foe, mark=mark, damage=heavy or written.damage, gathering=gathering)
            if heavy and not foe.acted:
                hero = state.heroes[mark]
                context.emit(
                    Noted("heavy-blow", "CA3", foe.name, f"your {hero.row} row" if foe.knacks.sweeps else hero.name)
                )
        context.state = evolve(state, foes=tuple(foes))

    def _quarry(self, book: Book, state: State, index: int) -> int:
        foe, heroes = state.foes[index], state.heroes
        reach = heroes_in_reach(state, foe.row) or state.standing
        match book.foes[foe.kind].hunts:
            case "weakest":
                return min(reach, key=lambda hero: heroes[hero].hp)
            case "strongest":
                return max(reach, key=lambda hero: heroes[hero].hp)
            case "mana":
                return max(reach, key=lambda hero: heroes[hero].mana)
        return reach[(self.room.lot + state.round + index) % len(reach)]
