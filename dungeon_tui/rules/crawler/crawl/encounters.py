"""Who is met in a room, and how a crawl runs them: the blows that they announce, reinforcements and fury."""

from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.crawler.book import Band, Book, Danger, Monster
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import heroes_struck
from dungeon_tui.rules.crawler.state import Context, Foe, Hero, State, Step
from dungeon_tui.rules.crawler.written.foe_attacks import NextFoeActs, foe_target, foes_yet_to_act
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.rounds import (
    FoeLeftAlone,
    NextRound,
    Wait,
    arrive,
    foes_strike_first,
    last_foe_wavers,
)
from dungeon_tui.rules.crawler.written.rows import heroes_in_reach


def danger_of(book: Book, room: Room) -> Danger:
    return book.rooms.dangers[room.danger - 1]


def band_for(book: Book, room: Room) -> Band:
    """CA2: the band that a seed puts in this room, unless an adventure names its foes."""
    if room.foes:
        return Band(kin=room.kin, foes=room.foes)
    if room.role is Role.BOSS:
        return room.draw_band([band for band in book.bands.values() if band.boss])
    danger = room.danger
    if room.role in (Role.PARLEY, Role.CAMP):
        danger = danger_of(book, room).strangers or danger
    band = room.draw_band([band for band in book.bands.values() if band.danger == danger])
    # Near the entrance, a dangerous band is one foe short.
    if danger > 1 and room.depth <= book.fights.shallows and len(band.foes) > 1:
        return evolve(band, foes=band.foes[1:])
    return band


def foes_for(book: Book, room: Room) -> tuple[str, ...]:
    """The ids of all the foes that a seed puts in this room, with the reinforcements last."""
    band = band_for(book, room)
    return band.foes + band.reinforcements


def is_winding_up(book: Book, foe: Foe) -> bool:
    """Whether the blow that it has announced is its heavy one."""
    return bool(foe.kind) and foe.damage == book.foes[foe.kind].heavy_blow


@cache_last_call
def blows_coming(state: State) -> dict[int, list[int]]:
    """For each hero who is still to be struck at this round, the foes that will do it."""
    coming: dict[int, list[int]] = {}
    for foe in foes_yet_to_act(state):
        if (target := foe_target(state, foe)) is not None:
            for hero in heroes_struck(state, foe, target):
                coming.setdefault(hero, []).append(foe)
    return coming


def fight_follow_up(book: Book, state: State, room: Room) -> Step | None:
    """C8: when the heroes have acted, the monsters do, and then a new round begins."""
    if last_foe_wavers(book, state):
        return FoeLeftAlone()
    waiting = [index for index, hero in enumerate(state.heroes) if hero.has_turn]
    if not waiting:
        return NextFoeActs() if foes_yet_to_act(state) else StartRound(room)
    if state.visit.brisk:
        return next((Wait(hero) for hero in waiting if _can_only_wait(book, state.heroes[hero])), None)
    return None


def _can_only_wait(book: Book, hero: Hero) -> bool:
    """The second attack of an Action Surge is no use to a hero whose only weapon is an empty crossbow."""
    return hero.acted and all(hero.unloaded and book.weapons[weapon].loads for weapon in usable_weapons(book, hero))


def with_weakness_known(book: Book, foe: Foe) -> Foe:
    """CA7: a foe that has a weakness loses some armour to a party that knows it."""
    if not book.foes[foe.kind].weakness:
        return foe
    return evolve(foe, armour=max(foe.armour - book.fights.weakness_armour, 0))


@cache_per_book
def _make_foes(book: Book, kinds: tuple[str, ...], knows_weakness: bool, surprised: bool) -> tuple[Foe, ...]:
    foes = []
    for kind, name in zip(kinds, numbered_apart(book.foes[kind].name for kind in kinds), strict=True):
        monster = book.foes[kind]
        foe = evolve(Foe.from_book(book, kind), knacks=monster.knacks, traits=monster.traits)
        foes.append(evolve(with_weakness_known(book, foe) if knows_weakness else foe, name=name, acted=surprised))
    return tuple(foes)


@frozen
class RoomStep(Step):
    room: Room


@frozen
class StartFight(RoomStep):
    """The side that is `surprised` loses the first round."""

    surprised: Literal["", "party", "foes"] = ""

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        band = band_for(book, self.room)
        # The reinforcements are made now too, so that foes of one kind are numbered across both groups.
        foes = _make_foes(book, band.foes + band.reinforcements, state.knows_weakness, self.surprised == "foes")
        present, coming = foes[: len(band.foes)], foes[len(band.foes) :]
        if self.room.foes and self.room.role is Role.BOSS:
            present = evolve(present[0], crowned=True), *present[1:]
        for kind in dict.fromkeys(band.foes):
            monster = book.foes[kind]
            context.emit(Noted("foe-appeared", "CA2", monster.name, monster.text))
            if monster.weakness and state.knows_weakness:
                context.emit(Noted("weakness-used", "CA7", monster.name, monster.weakness, book.fights.weakness_armour))
        if coming:
            context.emit(Noted("reinforcements-heard", "CA3", amount=book.fights.reinforcements_round))
        state = state.with_changes(roused=tuple(sorted({*state.roused, self.room.id})))
        state = state.with_visit(coming=coming, edge=book.fights.edge, brisk=book.fights.brisk)
        if self.surprised == "party":
            state = foes_strike_first(state)
        context.state = state
        arrive(context, present)
        context.enqueue(AnnounceBlows(self.room))


class StartRound(RoomStep):
    """The written rules' next round, followed by all that a crawl adds to it."""

    def run(self, context: Context) -> None:
        context.enqueue(NextRound(), Reinforce(), GrowFury(), AnnounceBlows(self.room))


class Reinforce(Step):
    """CA3: those who were heard coming arrive, unless Hold Portal has shut them out."""

    def run(self, context: Context) -> None:
        visit = context.state.visit
        if visit.coming and context.state.round >= context.book.fights.reinforcements_round:
            context.state = context.state.with_visit(coming=())
            if "ahead" in visit.held:
                context.emit(Noted("reinforcements-shut-out", "CA3 C20"))
            else:
                context.emit(Noted("reinforcements-came", "CA3", " and ".join(foe.name for foe in visit.coming)))
                arrive(context, visit.coming)


class GrowFury(Step):
    """CA4: a fight that drags on turns against the party, as some parties can neither hurt nor be hurt."""

    def run(self, context: Context) -> None:
        if context.state.round >= context.book.fights.fury_round:
            context.state = context.state.with_visit(fury=context.state.visit.fury + 1)
            context.emit(Noted("fury", "CA4", amount=context.state.visit.fury))


class AnnounceBlows(RoomStep):
    """CA3: each foe shows whom it will strike this round, and whether the blow is its heavy one."""

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        if not state.standing:  # An effect can finish the party between rounds.
            return
        for index, mark in marks_for(book, state, self.room.lot).items():
            foe = state.foes[index]
            monster = book.foes[foe.kind]
            heavy = heavy_blow_due(book, monster, state.round)
            gathering = monster.heavy_blow is not None and heavy is None
            context.state = context.state.with_foe(
                index, mark=mark, damage=heavy or monster.damage, gathering=gathering
            )
            if heavy and not foe.acted:
                announce_heavy_blow(context, index)


def announce_heavy_blow(context: Context, index: int) -> None:
    foe = context.state.foes[index]
    assert foe.mark is not None
    hero = context.state.heroes[foe.mark]
    context.emit(Noted("heavy-blow", "CA3", foe.name, f"your {hero.row} row" if foe.knacks.sweeps else hero.name))


def marks_for(book: Book, state: State, lot: int | None) -> dict[int, int]:
    """CA2, CA8: the hero whom each living foe goes for. The first commander chooses for all who can reach its mark."""
    own = {index: _own_target(book, state, index, lot) for index in state.living_foes}
    commanded = next((mark for index, mark in own.items() if state.foes[index].knacks.commands), None)
    if commanded is None:
        return own
    return {
        index: commanded if commanded in heroes_in_reach(state, state.foes[index].row) else mark
        for index, mark in own.items()
    }


def _own_target(book: Book, state: State, index: int, lot: int | None) -> int:
    foe = state.foes[index]
    reach = heroes_in_reach(state, foe.row) or state.standing
    match book.foes[foe.kind].hunts if foe.kind else "anyone":
        case "weakest":
            return min(reach, key=lambda hero: state.heroes[hero].hp)
        case "strongest":
            return max(reach, key=lambda hero: state.heroes[hero].hp)
        case "mana":
            return max(reach, key=lambda hero: state.heroes[hero].mana)
    # The room's random number spreads the blows about, without a roll for the player to make. A table has none.
    return reach[0] if lot is None else reach[(lot + state.round + index) % len(reach)]


def heavy_blow_due(book: Book, monster: Monster, round_number: int) -> Dice | None:
    """The dice of its heavy blow, if it has one and this is a round for it."""
    offset = 1 if monster.opens_heavy else 0
    return monster.heavy_blow if (round_number - offset) % book.fights.heavy_blow_every == 0 else None
