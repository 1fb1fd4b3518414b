"""What `check` says of a sound adventure."""

from collections import Counter
from collections.abc import Iterator

from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.adventures.tokens import tokens_given
from dungeon_tui.rules.core.adventures.walk import layout_of
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.wording import counted, joined, some_of
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet


def summary(adventure: Adventure, content_set: ContentSet) -> Iterator[str]:
    yield joined(", by ", adventure.title, adventure.author)
    lines = [_rooms(adventure), _doors(adventure), _tokens(adventure), _endings(adventure)]
    lines += [_under(ruleset_info, adventure, content_set) for ruleset_info in RULESETS]
    yield from (f"  {line}" for line in lines if line)


def _rooms(adventure: Adventure) -> str:
    kinds = Counter(room.role for room in adventure.rooms.values())
    corridors = kinds.pop(Role.CORRIDOR, 0)
    total = joined(" and ", counted(kinds.total(), "room"), counted(corridors, "corridor") if corridors else "")
    on_a_plan = " on a floor plan" if all(room.rect for room in adventure.rooms.values()) else ""
    return f"{total}{on_a_plan}: {', '.join(f'{kinds[role]} {role}' for role in Role if role in kinds)}"


def _doors(adventure: Adventure) -> str:
    dungeon = layout_of(adventure)
    doors = [door for door in dungeon.passages if all(dungeon.rooms[end].key in adventure.rooms for end in door.ends)]
    kinds = {
        "locked": sum(bool(door.needs) for door in doors),
        "hidden": sum(door.hidden for door in doors),
        "one-way": sum(door.one_way for door in doors),
    }
    return joined(": ", counted(len(doors), "door"), ", ".join(f"{n} {kind}" for kind, n in kinds.items() if n))


def _tokens(adventure: Adventure) -> str:
    tokens = list({use.folded: use.token for use in tokens_given(adventure)}.values())
    return f"{counted(len(tokens), 'token')}: {some_of(tokens)}" if tokens else ""


def _endings(adventure: Adventure) -> str:
    endings = []
    for key, room in adventure.rooms.items():
        verdicts = ["victory"] if room.role is Role.BOSS else [outcome.ending for outcome in room.outcomes]
        endings += [f"{verdict} in {key}" for verdict in verdicts if verdict]
    alike = [ending if count == 1 else f"{ending} ({count} ways)" for ending, count in Counter(endings).items()]
    return f"{counted(len(endings), 'ending')}: {some_of(alike)}"


def _under(ruleset_info: RulesetInfo, adventure: Adventure, content_set: ContentSet) -> str:
    """What the file leaves for this ruleset to choose, of what it names for another."""
    rooms = adventure.rooms.items()
    drawn = [key for key, room in rooms if room.foes and not room.foes.get(ruleset_info.id)]
    relics = (relic for _, room in rooms for relic in (room.relic, *(outcome.relic for outcome in room.outcomes)))
    named = (relic for relic in relics if isinstance(relic, str))
    lacking = [relic for relic in dict.fromkeys(named) if relic not in content_set.book(ruleset_info).relics]
    choices = joined(
        "; ",
        f"draws its own foes in {some_of(drawn)}" if drawn else "",
        f"offers its own relics in place of {some_of(lacking)}" if lacking else "",
    )
    return f"{ruleset_info.id} {choices}" if choices else ""
