"""Seating a whole party at once, from the builder, the book or a file, and writing one out."""

from typing import Any

from attrs import evolve

from dungeon_tui.play.table import edits, values
from dungeon_tui.play.table.marks import must_have_room
from dungeon_tui.play.table.orders import Order
from dungeon_tui.play.table.paths import path_of
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.words import match
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Now, Step
from dungeon_tui.rules.core.tabletop import PARTY, Side, Tabletop, Values, Who
from dungeon_tui.storage import parties
from dungeon_tui.storage.parties import Member, Party
from dungeon_tui.storage.tables import Mark


@frozen
class Amend(Step[Any, Any]):
    """An edit to someone who will only just have joined."""

    top: Tabletop[Any, Any]
    who: Who
    changes: tuple[tuple[str, Any], ...]

    def run(self, now: Now[Any, Any]) -> None:
        now.state = self.top.edit(now.book, now.state, self.who, dict(self.changes))


def party_of(seating: Seating) -> Party:
    top, book, state = seating.top, seating.book, seating.state

    def member(hero: Who) -> Member:
        sheet, full = top.sheet_to_keep(book, state, hero), top.at_full(book, state, hero.index)
        spells = top.own_spells(state, hero.index)
        own = (Mark(kind="spell", text=spell, settings=tuple(edits.settings_text(made))) for spell, made in spells)
        return Member(
            name=seating.name(hero),
            kind=top.kind(state, hero),
            marks=(*own, *(evolve(mark, who="") for mark in seating.marks_on(hero))),
            sheet=_stored({**sheet, **full}),
            now=_stored({field: sheet[field] for field in full if sheet[field] != full[field]}),
        )

    settable = [name for name, field in top.fields(book, Side.PARTY).items() if field.kind != "read-only"]
    supplies = _stored({name: top.sheet(book, state, PARTY)[name] for name in settable})
    heroes = tuple(member(who) for who in seating.everyone.values() if who.side is Side.HERO)
    return Party(format=parties.FORMAT, ruleset=seating.listing.id, supplies=supplies, heroes=heroes)


def _stored(sheet: Values) -> dict[str, Any]:
    return {field: values.stored(value) for field, value in sheet.items()}


def party_of_state(seating: Seating, state: Any) -> Party:
    return party_of(evolve(seating, state=state, marks=()))


def ready_party(seating: Seating) -> Party:
    return party_of_state(seating, seating.ruleset.ready_party(seating.book, seating.ruleset.house(seating.state)))


def ready(seating: Seating) -> Order:
    return seat(seating, evolve(ready_party(seating), supplies={}), "ready")


def load(seating: Seating, text: str) -> Order:
    path = path_of(text, ".toml")
    party = parties.read(path)
    try:
        return seat(seating, party, f"load {path}")
    except RefusedError as refusal:
        raise RefusedError(f"{path}: {refusal}") from None


def seat(seating: Seating, party: Party, reading: str) -> Order:
    """Each hero is checked as a `hero` line would be. The supplies come too, unless the table already has a party."""
    top, book = seating.top, seating.book
    if (other := registry.listing(party.ruleset)) != seating.listing:
        raise RefusedError(f"that party is for {other.title}, and this table plays {seating.listing.title}")
    names = [member.name for member in party.heroes]
    if not names:
        raise RefusedError("there are no heroes in it")
    edits.must_be_free(seating, Side.HERO, names)
    first, objections, marks = len(top.names(seating.state, Side.HERO)), [], list(seating.marks)
    steps: list[Step[Any, Any]] = []
    for place, member in enumerate(party.heroes, start=first):
        try:
            kind = member.kind and match("kind", member.kind, top.kinds(book, Side.HERO))
            sheet, now = _read(seating, Side.HERO, member.sheet), _read(seating, Side.HERO, member.now)
            steps.append(top.join(book, Side.HERO, member.name, kind, sheet))
            for mark in member.marks:
                values.read_settings(mark.settings, top.spell_fields)
        except RefusedError as refusal:
            raise RefusedError(f"{member.name}: {refusal}") from None
        steps.append(Amend(top, Who(Side.HERO, place), tuple(now.items())))
        objections += [f"{member.name}: {objection}" for objection in top.limits(book, kind, sheet | now)]
        marks += [evolve(mark, who=member.name) for mark in member.marks]
    must_have_room(marks)
    supplies = _read(seating, Side.PARTY, party.supplies)
    steps.append(Amend(top, PARTY, () if first else tuple(supplies.items())))
    joined = edits.joining(Side.HERO, names)
    return Order(
        reading=reading, steps=tuple(steps), objection=next(iter(objections), ""), entries=joined, marks=tuple(marks)
    )


def _read(seating: Seating, side: Side, stored: Values) -> dict[str, Any]:
    settings = (printable(f"{field.strip()}={values.typed(value)}") for field, value in stored.items())
    return values.read_settings(settings, seating.top.fields(seating.book, side))
