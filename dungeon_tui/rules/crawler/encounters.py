"""What a crawl adds to a fight: who is there, the blows that they announce, and how a long fight turns."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.names import numbered
from dungeon_tui.rules.core.thrift import evolve
from dungeon_tui.rules.crawler.book import Band, Book
from dungeon_tui.rules.crawler.foes import Appear, FoesTurn, yet_to_act
from dungeon_tui.rules.crawler.state import Foe, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted
from dungeon_tui.rules.crawler.turns import NextRound, foes_strike_first, heroes_in_reach


def band(book: Book, room: Room) -> Band:
    """CA2: the foes that a seed puts in this room."""
    boss = room.role is Role.BOSS
    bands = [band for band in book.bands.values() if (band.boss if boss else band.danger == room.danger)]
    return room.draw([band for band in bands if band.kin == room.kin] or bands)


def winding_up(book: Book, foe: Foe) -> bool:
    return bool(foe.kind) and foe.damage == book.foes[foe.kind].heavy_blow


def fight_on(state: State, room: Room) -> Step | None:
    """C8: when the heroes have acted, the monsters do, and then a new round begins."""
    if any(hero.has_turn for hero in state.heroes):
        return None
    return FoesTurn() if yet_to_act(state) else NewRound(room)


@frozen
class StartFight(Step):
    """The side that is `surprised` loses the first round."""

    room: Room
    surprised: Literal["", "party", "foes"] = ""

    def run(self, now: Now) -> None:
        book, found = now.book, band(now.book, self.room)
        kinds = found.foes + found.reinforcements
        names = numbered(book.foes[kind].name for kind in kinds)
        foes = [self._met(now, kind, name) for kind, name in zip(kinds, names, strict=True)]
        here, coming = foes[: len(found.foes)], tuple(foes[len(found.foes) :])
        roused = tuple(sorted({*now.state.roused, self.room.id}))
        now.state = evolve(now.state.with_visit(coming=coming), roused=roused)
        for written in (book.foes[kind] for kind in dict.fromkeys(found.foes)):
            now.tell(Noted("foe-appeared", "CA2", written.name, written.text))
            if written.weakness and now.state.knows_weakness:
                now.tell(Noted("weakness-used", "CA7", written.name, written.weakness, book.fights.weakness_armour))
        if coming:
            now.tell(Noted("reinforcements-heard", "CA3", amount=book.fights.reinforcements_round))
        if self.surprised == "party":
            now.state = foes_strike_first(now.state)
        now.then(*map(Appear, here), Announce(self.room))

    def _met(self, now: Now, kind: str, name: str) -> Foe:
        foe = evolve(Foe.of(now.book, kind), name=name)
        if now.state.knows_weakness and now.book.foes[kind].weakness:
            foe = evolve(foe, armour=max(foe.armour - now.book.fights.weakness_armour, 0))
        return evolve(foe, acted=self.surprised == "foes")


@frozen
class NewRound(Step):
    room: Room

    def run(self, now: Now) -> None:
        now.then(NextRound(), Reinforce(), Fury(), Announce(self.room))


@frozen
class Reinforce(Step):
    """CA3: those who were heard coming arrive, unless Hold Portal has shut them out."""

    def run(self, now: Now) -> None:
        visit = now.state.visit
        if visit.coming and now.state.round >= now.book.fights.reinforcements_round:
            now.state = now.state.with_visit(coming=())
            if "ahead" in visit.held:
                now.tell(Noted("reinforcements-shut-out", "CA3 C20"))
            else:
                now.tell(Noted("reinforcements-came", "CA3", " and ".join(foe.name for foe in visit.coming)))
                now.then(*map(Appear, visit.coming))


@frozen
class Fury(Step):
    """CA4: a fight that drags on turns against the party, as some parties can neither hurt nor be hurt."""

    def run(self, now: Now) -> None:
        if now.state.round >= now.book.fights.fury_round:
            now.state = now.state.with_visit(fury=now.state.visit.fury + 1)
            now.tell(Noted("fury", "CA4", amount=now.state.visit.fury))


@frozen
class Announce(Step):
    """CA3: each foe shows whom it will strike this round, and a boss whether the blow is its heavy one."""

    room: Room

    def run(self, now: Now) -> None:
        state = now.state
        for index in state.living_foes:
            foe = state.foes[index]
            written = now.book.foes[foe.kind]
            reach = heroes_in_reach(state, foe.row) or state.standing
            if written.hunts == "weakest":
                mark = min(reach, key=lambda hero: state.heroes[hero].hp)
            else:
                mark = reach[(self.room.lot + state.round + index) % len(reach)]
            heavy = None if state.round % now.book.fights.heavy_blow_every else written.heavy_blow
            now.state = now.state.with_foe(index, mark=mark, damage=heavy or written.damage)
            if heavy:
                now.tell(Noted("heavy-blow", "CA3", foe.name, state.heroes[mark].name))
