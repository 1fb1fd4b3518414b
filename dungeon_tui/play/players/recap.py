"""The story so far in Markdown, for the players to read before they meet again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from dungeon_tui.play.common.markdown_text import literal
from dungeon_tui.play.players.foe_names import band, kind_of
from dungeon_tui.play.players.view import Hero, Line, Part, PlayersView, SeenDoor
from dungeon_tui.play.players.wording import entry_in_brief
from dungeon_tui.rules.core.views import Health, Hearts, Ladder, Stat
from dungeon_tui.rules.core.wording import joined, listed, upper_first

_SET_APART = Part.DUNGEON, Part.TEXT, Part.NOTE, Part.ENDING
_ON_THE_WAY = Part.NONE, Part.WAY, Part.TEXT


def recap(view: PlayersView) -> str:
    blocks = [f"# {literal(view.title)}: the story so far"]
    for is_a_walk, run in groupby(_chapters(view.log), _is_only_passed_through):
        if is_a_walk:
            *passed, last = (chapter[0].text for chapter in run)
            by_way_of = f", by way of {listed(list(dict.fromkeys(passed)))}" if passed else ""
            blocks.append(literal(f"You go back to {last}{by_way_of}."))
        else:
            blocks += (block for chapter in run for block in _chapter(chapter))
    if blocks[1:2] == [f"## {literal(view.title)}"]:
        del blocks[1]
    blocks += ["## Where you stand", *_standing(view)]
    return "\n\n".join(blocks) + "\n"


def _chapters(log: Iterable[Line]) -> Iterator[list[Line]]:
    """What came before the first room, and then each stay in a room."""
    chapter: list[Line] = []
    for line in _with_names_first(log):
        if line.part in (Part.ROOM, Part.DUNGEON):
            yield chapter
            chapter = []
        chapter.append(line)
    yield chapter


def _with_names_first(log: Iterable[Line]) -> list[Line]:
    """A door that opens and a corridor's text are logged before the room that they lead to, but belong under it."""
    lines: list[Line] = []
    start = 0
    for line in log:
        if line.first:
            start = len(lines)
        has_walked_here = line.part is Part.ROOM and all(one.part in _ON_THE_WAY for one in lines[start:])
        lines.insert(start if has_walked_here else len(lines), line)
    return lines


def _is_a_return(chapter: list[Line]) -> bool:
    return any(line.part is Part.RETURN for line in chapter)


def _is_only_passed_through(chapter: list[Line]) -> bool:
    return _is_a_return(chapter) and not any(_paragraphs(chapter[1:]))


def _chapter(lines: list[Line]) -> list[str]:
    if not lines or lines[0].part not in (Part.ROOM, Part.DUNGEON):
        return list(_paragraphs(lines))
    name, body = literal(lines[0].text), list(_paragraphs(lines[1:]))
    if _is_a_return(lines):
        return [f"## {name}, again", *body]
    is_only_a_number = re.fullmatch("Room [0-9]+", name) and not body
    return [] if is_only_a_number else [f"## {name}", *body]


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    for is_set_apart, run in groupby(lines, lambda line: line.part in _SET_APART):
        if is_set_apart:
            yield from map(_set_apart, run)
        elif told := " ".join(_sentences(list(run))):
            yield literal(told)


def _set_apart(line: Line) -> str:
    text = literal(" ".join(line.text.split()))
    return {Part.TEXT: f"> {text}", Part.ENDING: f"**{text}**"}.get(line.part, text)


def _sentences(lines: list[Line]) -> Iterator[str]:
    """Those who come or fall together share a sentence, and a sentence is not said twice running."""
    said = ""
    slain: set[str] = set()
    for (part, by), run in groupby(_happenings(lines), lambda happening: happening[:2]):
        things = [thing for _, _, thing in run]
        for sentence in _told(part, by, things, slain):
            if sentence != said:
                yield (said := sentence)
        if part is Part.SLAIN:
            slain.update(map(kind_of, things))


def _happenings(lines: list[Line]) -> Iterator[tuple[Part, str, str]]:
    """Each has its part, who did it if that is known, and whom it befell or else its words."""
    doers = {Part.SLAIN: "", Part.FELL: ""}
    for line in lines:
        if line.first:
            doers = dict.fromkeys(doers, "")
        if line.part is Part.DEED:
            doers[Part.SLAIN] = line.about
        elif line.part is Part.BLOW:
            doers[Part.FELL] = line.about
        elif line.part in (*doers, Part.ROSE) and not line.about:  # Its words are those of an early release.
            yield Part.EVENT, "", line.text
        elif line.part in doers:
            yield line.part, doers[line.part], line.about
        elif line.part is Part.ROSE:
            yield line.part, "", line.about
        elif line.part in (Part.JOINED, Part.MET):
            yield from ((line.part, "", name) for name in line.about.split(", "))
        elif line.part in (Part.FOUND, Part.EVENT, Part.WAY):
            yield line.part, "", line.text


def _told(part: Part, by: str, things: list[str], slain: set[str]) -> list[str]:
    is_one = len(things) == 1
    match part:
        case Part.JOINED:
            return [f"{listed(things)} {'joins' if is_one else 'join'} the party."]
        case Part.MET:
            return [f"You face {band(things)}."]
        case Part.SLAIN if by:
            return [f"{by} slays {band(things, known=True, again=slain)}."]
        case Part.SLAIN:
            return [upper_first(f"{band(things, known=True, again=slain)} {'is' if is_one else 'are'} slain.")]
        case Part.FELL:
            foe = f" to {band([by], known=True)}" if by else ""
            return [f"{listed(things)} {'falls' if is_one else 'fall'}{foe}."]
        case Part.ROSE:
            return [f"{listed(things)} {'gets' if is_one else 'get'} up again."]
    return things


def _standing(view: PlayersView) -> Iterator[str]:
    party = view.party
    foes = [foe.name for foe in view.foes if not foe.down] if view.turn else []
    doors = [door for door in view.map.doors if door.to is None] if view.map else []
    here = joined(
        " ",
        f"You are in {view.room.name}." if view.room else "",
        f"You are in the middle of a fight with {band(foes, known=True)}." if foes else "",
        "The whole party is down." if party.status == "defeated" else "",
    )
    if here:
        yield literal(here)
    if view.heroes:
        yield "\n".join(f"- {_hero(hero)}" for hero in view.heroes)
    counts = (gauge for gauge in party.supplies if isinstance(gauge, Stat) and gauge.value)
    held = [*(relic.name for relic in party.relics), *party.tokens, *party.belongings, *map(_supply, counts)]
    if held:
        yield literal(f"Between you, you have {listed(held)}.")
    if view.map and doors and not _has_ended(view.log):
        yield "Ways not yet taken:"
        by_room = groupby(doors, lambda door: door.room)
        ways = (f"{view.map.rooms[room].name}: {listed(list(map(_door, its)))}." for room, its in by_room)
        yield "\n".join(f"- {literal(way)}" for way in ways)


def _has_ended(log: Sequence[Line]) -> bool:
    """Whether an ending was told in the room that the party is in. If it has walked on, so has the story."""
    parts = (line.part for line in reversed(log) if line.part in (Part.ENDING, Part.ROOM))
    return next(parts, None) is Part.ENDING


def _supply(count: Stat) -> str:
    noun = count.label.lower()
    return f"{count.value} {noun.removesuffix('s') if count.value == 1 else noun}"


def _door(door: SeenDoor) -> str:
    name = re.sub("^(The|An?) ", lambda article: article[0].lower(), door.name) or "a door"
    return f"{name} (locked)" if door.locked else name


def _hero(hero: Hero) -> str:
    state = []
    conditions = () if hero.down else hero.conditions
    for gauge in (gauge for line in hero.gauges for gauge in line):
        if isinstance(gauge, Health | Hearts) and not hero.down:
            state.append("is unhurt" if gauge.value >= gauge.maximum else f"has {gauge.value} of {gauge.maximum} HP")
        elif isinstance(gauge, Ladder):
            rung = gauge.rungs[gauge.at].lower()
            state.append(f"has {rung}" if rung.endswith("s") else f"is {rung}")  # has wounds, but is bleeding
    rest = joined(
        " ",
        f"the {hero.title}" if hero.title and hero.title.casefold() != hero.name.casefold() else "",
        f"{listed(state) or ('is down' if hero.down else 'is standing')}.",
        f"Still {listed([entry_in_brief(one) for one in conditions])}." if conditions else "",
        f"Carries {listed(hero.belongings)}." if hero.belongings else "",
    )
    return f"**{literal(hero.name)}** {literal(rest)}"
