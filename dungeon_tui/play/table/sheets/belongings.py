"""What heroes and the party carry, in the players' own words: finding it, handing it over and dropping it."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from dungeon_tui.play.common.english import without_article
from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import belonging_words, field_values
from dungeon_tui.play.table.syntax.belonging_words import MOST_OF_A_THING, key, label
from dungeon_tui.play.table.syntax.words import match, matches, normalised, or_list, quoted
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.table_rules import PARTY, Side, Who
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_scene import Belonging

MOST_BELONGINGS = 200
HANDLING_VERBS = "give", "drop"
VERBS = *HANDLING_VERBS, "use"  # Each ruleset has a `use` of its own too.


class Holding(NamedTuple):
    """Something that could be handed over. If the ruleset keeps it, as it does a weapon or gold, it has a `field`."""

    thing: Belonging
    field: str = ""


def keeping(things: Iterable[Belonging]) -> Step:
    """The step after which these are all the belongings at the table."""
    kept = tuple(things)
    return Emit(TableEvent(change=lambda scene: evolve(scene, belongings=kept)))


def with_added(things: Iterable[Belonging], new: Iterable[Belonging]) -> tuple[Belonging, ...]:
    """More of a thing that the owner has already is counted in with it."""
    held: dict[tuple[str, str], Belonging] = {}
    for thing in (*things, *new):
        place = thing.owner, key(thing.text)
        if old := held.get(place):
            held[place] = evolve(thing if thing.plural and not old.plural else old, count=old.count + thing.count)
        else:
            held[place] = thing
        if held[place].count > MOST_OF_A_THING:
            raise RefusedError(f"nobody carries more than {MOST_OF_A_THING} of a thing")
    if len(held) > MOST_BELONGINGS:
        raise RefusedError(f"a table has at most {MOST_BELONGINGS} belongings")
    return tuple(held.values())


def carried_by(snapshot: TableSnapshot, who: Who) -> list[Holding]:
    name, sheet, gear = snapshot.name(who), snapshot.sheet(who), snapshot.table_rules.gear
    found = [Holding(thing) for thing in snapshot.belongings_of(who)]
    if who == PARTY:
        supplies = (field for field in snapshot.table_rules.supplies if sheet[field])
        found += (Holding(Belonging(owner=name, text=one, count=sheet[one], plural=True), one) for one in supplies)
    elif who.side is Side.HERO and gear:
        found += (Holding(Belonging(owner=name, text=item), gear) for item in dict.fromkeys(sheet[gear]))
    return found


def has(snapshot: TableSnapshot, who: Who, typed: str) -> bool:
    return bool(typed and _fitting(carried_by(snapshot, who), typed))


def give(snapshot: TableSnapshot, who: Who, typed: str) -> Command:
    """Something new to the table."""
    if not typed:
        raise RefusedError("give what? give WHO THING, such as give party 3 candles")
    thing = belonging_words.read("", typed)
    after, remark = _receiving(snapshot, who, thing)
    reading = f"give {quoted(snapshot.name(who))} {belonging_words.typable(thing)}"
    return _command(after, reading, f"{_subject(snapshot, who)} gets {label(thing)}{remark}")


def read_verb(snapshot: TableSnapshot, who: Who, words: list[str]) -> Command:
    """`give OTHER THING`, `drop THING` or `use THING`, after the name of whoever has it."""
    name = quoted(snapshot.name(who))
    if not words:
        raise RefusedError(f"what does {name} do: {or_list(VERBS)}?")
    verb = match("verb", words.pop(0), VERBS)
    if verb == "give":
        return _hand_over(snapshot, who, words)
    typed = " ".join(words)
    owner = PARTY if verb == "use" and _takes_the_partys_light(snapshot, who, typed) else who
    after, thing = _parting(snapshot, owner, verb, typed)
    if verb == "use" and is_a_light(snapshot, thing):
        news = f"{_subject(snapshot, who)} lights {label(thing)}"
        return _command(_with_lit(after, thing.count), f"{name} use {label(thing)}", news)
    news = f"{_subject(snapshot, who)} {'uses up' if verb == 'use' else 'drops'} {label(thing)}"
    return _command(after, f"{name} {verb} {label(thing)}", news)


def is_about_one(snapshot: TableSnapshot, who: Who, words: list[str]) -> bool:
    """Whether the words after a name are for `read_verb`."""
    verb = matches(words[0], VERBS) if words else []
    if verb != ["use"]:
        return bool(verb)
    owned = [Holding(thing) for thing in snapshot.belongings_of(who)]
    typed = " ".join(words[1:])
    return bool(owned and typed and _fitting(owned, typed)) or _takes_the_partys_light(snapshot, who, typed)


def is_a_light(snapshot: TableSnapshot, thing: Belonging) -> bool:
    light = snapshot.table_rules.spare_light(snapshot.book, snapshot.state)
    return light is not None and key(thing.text) == key(light.thing)


def _takes_the_partys_light(snapshot: TableSnapshot, who: Who, typed: str) -> bool:
    """A hero who carries nothing of that name can light one of the party's."""
    lights = [Holding(thing) for thing in snapshot.belongings_of(PARTY) if is_a_light(snapshot, thing)]
    return who.side is Side.HERO and bool(typed and _fitting(lights, typed)) and not has(snapshot, who, typed)


def _with_lit(snapshot: TableSnapshot, count: int) -> TableSnapshot:
    """Each is added as `set` would add it, so that the field's limits hold."""
    light = snapshot.table_rules.spare_light(snapshot.book, snapshot.state)
    assert light
    fields = snapshot.table_rules.fields_of(snapshot.book, snapshot.state, PARTY)
    for _ in range(count):
        added = field_values.read_settings([f"{light.field}+={light.lasts}"], fields, snapshot.sheet(PARTY))
        snapshot = _with_field(snapshot, PARTY, light.field, added[light.field])
    return snapshot


def left_behind(snapshot: TableSnapshot, who: Who, removal: Command) -> Command:
    """A hero who leaves the table leaves their belongings to the party."""
    if not (theirs := snapshot.belongings_of(who)):
        return removal
    others = (thing for thing in snapshot.scene.belongings if thing not in theirs)
    kept = with_added(others, (evolve(thing, owner=snapshot.name(PARTY)) for thing in theirs))
    entry = LogEntry("belongings", f"The party keeps {', '.join(map(label, theirs))}.")
    return evolve(removal, steps=(*removal.steps, keeping(kept)), entries=(*removal.entries, entry))


def _hand_over(snapshot: TableSnapshot, giver: Who, words: list[str]) -> Command:
    """`give Ilse the rope`, or `give the rope to Ilse`."""
    name = quoted(snapshot.name(giver))
    if len(words) < 2:
        raise RefusedError(f"give whom what? {name} give WHO THING")
    lowered = [word.casefold() for word in words]
    to = max((at for at, word in enumerate(lowered[:-1]) if word == "to"), default=0)
    starts_with_a_name = matches(words[0], [*snapshot.everyone, "party"])
    if to and (not starts_with_a_name or _fitting(carried_by(snapshot, giver), " ".join(words[:to]))):
        words = [*words[to + 1 :], *words[:to]]
    taker = snapshot.find(words, party=True)
    if taker == giver:
        raise RefusedError(f"{_subject(snapshot, giver)} has it already")
    after, thing = _parting(snapshot, giver, "give", " ".join(words))
    if giver == PARTY and _supply_for(snapshot, thing):
        raise RefusedError(f"the party holds its {thing.text} in common; to spend some, say party drop")
    after, remark = _receiving(after, taker, thing)
    receiver = "the party" if taker == PARTY else snapshot.name(taker)
    reading = f"{name} give {quoted(snapshot.name(taker))} {label(thing)}"
    return _command(after, reading, f"{_subject(snapshot, giver)} hands {label(thing)} to {receiver}{remark}")


def _fitting(carried: list[Holding], typed: str) -> list[Holding]:
    """Those with just these words, or else those whose words start so, or else those with a word that does."""
    readings = key(typed), key(belonging_words.count_and_text(typed)[1])
    wanted = f"-{readings[1]}"
    keys = {one: key(one.thing.text) for one in carried}
    same = [one for one in carried if keys[one].replace("-", "") in (each.replace("-", "") for each in readings)]
    starting = [one for one in carried if f"-{keys[one]}".startswith(wanted)]
    return same[:1] or starting or [one for one in carried if wanted in f"-{keys[one]}"]


def _parting(snapshot: TableSnapshot, who: Who, verb: str, typed: str) -> tuple[TableSnapshot, Belonging]:
    """The table without what the words name, and that thing. With no count it is all of them, unless one is meant."""
    _must_carry(snapshot, who)
    if not (carried := carried_by(snapshot, who)):
        raise RefusedError(f"{_subject(snapshot, who)} carries nothing")
    if not typed:
        raise RefusedError(f"{verb} what: {or_list([label(one.thing) for one in carried])}?")
    if not (found := _fitting(carried, typed)):
        raise unknown_name("such belonging as", typed, [one.thing.text for one in carried], lead="no")
    if len(found) > 1:
        raise RefusedError(f"{typed!r} could be {or_list([one.thing.text for one in found])}")
    held, field = found[0]
    count, text = (None, typed) if key(typed) == key(held.text) else belonging_words.count_and_text(typed)
    in_the_singular = normalised(without_article(text)) == key(held.text) != normalised(held.text)
    count = count or (1 if verb == "use" or in_the_singular else held.count)
    if count > held.count:
        raise RefusedError(f"{_subject(snapshot, who)} has only {label(held)}")
    if not field:
        left = (evolve(one, count=one.count - count) if one == held else one for one in snapshot.scene.belongings)
        after = _with_belongings(snapshot, tuple(one for one in left if one.count))
    elif who == PARTY:
        after = _with_field(snapshot, who, field, held.count - count)
    else:
        gear = list(snapshot.sheet(who)[field])
        gear.remove(held.text)
        after = _with_field(snapshot, who, field, tuple(gear))
    return after, evolve(held, count=count)


def _receiving(snapshot: TableSnapshot, who: Who, thing: Belonging) -> tuple[TableSnapshot, str]:
    """The table with the thing added, and a remark if the ruleset has a place of its own for it."""
    _must_carry(snapshot, who)
    if supply := _supply_for(snapshot, thing):
        fields, sheet = snapshot.fields(Side.PARTY), snapshot.sheet(PARTY)
        total = field_values.read_settings([f"{supply}+={thing.count}"], fields, sheet)[supply]
        return _with_field(snapshot, PARTY, supply, total), f": the party now has {total}"
    table_rules, gear = snapshot.table_rules, snapshot.table_rules.gear
    if who != PARTY and gear and thing.count == 1:
        known = snapshot.fields(Side.HERO)[gear].choices
        item = next((one for one in known if key(one).replace("-", "") == key(thing.text).replace("-", "")), "")
        held = snapshot.sheet(who)[gear]
        if item and len(held) < field_values.LONGEST_LIST:
            kind = table_rules.kind(snapshot.state, who)
            if not any(table_rules.limits(snapshot.book, kind, {gear: (item,)})):
                return _with_field(snapshot, who, gear, (*held, item)), f" (among their {gear})"
    added = with_added(snapshot.scene.belongings, [evolve(thing, owner=snapshot.name(who))])
    return _with_belongings(snapshot, added), ""


def _must_carry(snapshot: TableSnapshot, who: Who) -> None:
    if who.side is Side.FOE:
        raise RefusedError(f"only heroes and the party have belongings, and {snapshot.name(who)} is a foe")


def _supply_for(snapshot: TableSnapshot, thing: Belonging) -> str:
    return next((supply for supply in snapshot.table_rules.supplies if key(supply) == key(thing.text)), "")


def _with_field(snapshot: TableSnapshot, who: Who, field: str, value: object) -> TableSnapshot:
    return evolve(snapshot, state=snapshot.table_rules.edit(snapshot.book, snapshot.state, who, {field: value}))


def _with_belongings(snapshot: TableSnapshot, things: tuple[Belonging, ...]) -> TableSnapshot:
    return evolve(snapshot, scene=evolve(snapshot.scene, belongings=things))


def _subject(snapshot: TableSnapshot, who: Who) -> str:
    return "The party" if who == PARTY else snapshot.name(who)


def _command(after: TableSnapshot, reading: str, news: str) -> Command:
    return Command(
        reading=reading,
        steps=(ReplaceState(after.state), keeping(after.scene.belongings)),
        entries=(LogEntry("belongings", news if news.endswith((".", "!", "?")) else f"{news}."),),
    )
