"""The story so far in Markdown, for the players to read before they meet again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from dungeon_tui.play.common.markdown_text import literal
from dungeon_tui.play.players.view import Hero, Line, Part, PlayersView
from dungeon_tui.play.players.wording import entry_in_brief
from dungeon_tui.rules.core.views import Health, Ladder
from dungeon_tui.rules.core.wording import joined, listed, upper_first

_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SET_APART = Part.DUNGEON, Part.TEXT, Part.NOTE, Part.ENDING


def recap(view: PlayersView) -> str:
    blocks = [f"# {literal(view.table)}: the story so far"]
    for chapter in _chapters(view.log):
        blocks += _chapter(chapter)
    blocks += ["## Where you stand", *_standing(view)]
    return "\n\n".join(blocks) + "\n"


def _chapters(log: Iterable[Line]) -> Iterator[list[Line]]:
    """What came before the first room, and then each stay in a room."""
    chapter: list[Line] = []
    for line in log:
        if line.part in (Part.ROOM, Part.DUNGEON):
            yield chapter
            chapter = []
        chapter.append(line)
    yield chapter


def _chapter(lines: list[Line]) -> list[str]:
    if not lines or lines[0].part not in (Part.ROOM, Part.DUNGEON):
        return list(_paragraphs(lines))
    name, body = literal(lines[0].text), list(_paragraphs(lines[1:]))
    if any(line.part is Part.RETURN for line in lines):
        return [f"## {name}, again", *body] if body else [f"You go back to {name}."]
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
    for (part, by), run in groupby(_happenings(lines), lambda happening: happening[:2]):
        things = [thing for _, _, thing in run]
        for sentence in _told(part, by, things):
            if sentence != said:
                yield (said := sentence)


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
        elif line.part in doers:
            yield line.part, doers[line.part], line.about
        elif line.part in (Part.JOINED, Part.MET):
            yield from ((line.part, "", name) for name in line.about.split(", "))
        elif line.part in (Part.FOUND, Part.EVENT):
            yield line.part, "", line.text


def _told(part: Part, by: str, things: list[str]) -> list[str]:
    is_one = len(things) == 1
    match part:
        case Part.JOINED:
            return [f"{listed(things)} {'joins' if is_one else 'join'} the party."]
        case Part.MET:
            return [f"You face {_band(things)}."]
        case Part.SLAIN if by:
            return [f"{by} slays {_band(things, known=True)}."]
        case Part.SLAIN:
            return [upper_first(f"{_band(things, known=True)} {'is' if is_one else 'are'} slain.")]
        case Part.FELL:
            return [
                joined(" to ", f"{listed(things)} {'falls' if is_one else 'fall'}", by and _band([by], known=True))
                + "."
            ]
    return things


def _band(names: Sequence[str], *, known: bool = False) -> str:
    """`Grok and two rats`, for `Grok`, `rat1` and `rat2`. A name with a capital letter is somebody's own."""
    kinds = Counter(name.rstrip("0123456789") or name for name in names)
    band = []
    for kind, count in kinds.items():
        noun, is_numbered = kind.replace("-", " ") if kind.islower() else kind, kind not in names
        if count > 1:
            band.append(f"{_NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else count} {_plural(noun)}")
        elif (not kind.islower() and not is_numbered) or noun.startswith(("the ", "a ", "an ")):
            band.append(noun)
        else:
            band.append(f"{'the' if known and not is_numbered else 'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}")
    return listed(band)


def _plural(noun: str) -> str:
    for ending, plural in (
        ("man$", "men"),
        ("(?<=[le])f$", "ves"),
        ("(?<=[^aeiou])y$", "ies"),
        ("(s|x|ch|sh)$", r"\1es"),
    ):
        if re.search(ending, noun):
            return re.sub(ending, plural, noun)
    return f"{noun}s"


def _standing(view: PlayersView) -> Iterator[str]:
    party = view.party
    foes = [foe.name for foe in view.foes if not foe.down] if view.turn else []
    doors = [door for door in view.map.doors if door.to is None] if view.map else []
    here = joined(
        " ",
        f"You are in {view.room.name}." if view.room else "",
        f"You are in the middle of a fight with {_band(foes, known=True)}." if foes else "",
        "The whole party is down." if party.status == "defeated" else "",
    )
    if here:
        yield literal(here)
    if view.heroes:
        yield "\n".join(f"- {_hero(hero)}" for hero in view.heroes)
    if held := [*(relic.name for relic in party.relics), *party.tokens, *party.belongings]:
        yield literal(f"Between you, you have {listed(held)}.")
    if view.map and doors:
        yield "Ways not yet taken:"
        rooms = view.map.rooms
        yield "\n".join(
            "- "
            + literal(
                f"{rooms[room].name}: {listed([(door.name or 'a door') + ' (locked)' * door.locked for door in ways])}."
            )
            for room, ways in groupby(doors, lambda door: door.room)
        )


def _hero(hero: Hero) -> str:
    state = ["is down"] if hero.down else []
    for gauge in () if hero.down else (gauge for line in hero.gauges for gauge in line):
        if isinstance(gauge, Health):
            state.append("is unhurt" if gauge.value >= gauge.maximum else f"has {gauge.value} of {gauge.maximum} HP")
        elif isinstance(gauge, Ladder):
            state.append(f"is {gauge.rungs[gauge.at].lower()}")
    rest = joined(
        " ",
        f"the {hero.title}" if hero.title and hero.title.casefold() != hero.name.casefold() else "",
        f"{listed(state) or 'is standing'}.",
        f"Still {listed([entry_in_brief(one) for one in hero.conditions])}." if hero.conditions else "",
        f"Carries {listed(hero.belongings)}." if hero.belongings else "",
    )
    return f"**{literal(hero.name)}** {literal(rest)}"
