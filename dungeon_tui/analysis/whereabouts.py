"""Where a simulated run went and how it ended, by names that are the same in every run."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import OUTSIDE
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.progress import Conclusion, Progress
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome


class RunEnding(NamedTuple):
    name: str
    won: bool


FELL = RunEnding("the party fell", won=False)
DEAD_END = RunEnding("a dead end", won=False)


def room_id(dungeon: Dungeon, room: Room) -> str:
    """Each seed generates other rooms, which go by their depth. The door to an adventure counts as its first room."""
    if not dungeon.plot:
        return f"depth-{room.depth}"
    return dungeon.rooms[room.exits[0]].key if room.key == OUTSIDE else room.key


def room_ids(dungeon: Dungeon) -> list[str]:
    return list(dict.fromkeys(room_id(dungeon, room) for room in dungeon.rooms))


def rooms_reached(dungeon: Dungeon, progress: Progress) -> list[Room]:
    return [dungeon.rooms[room] for room in (*progress.route, *progress.fled, *progress.corridors, progress.room)]


def written_endings(dungeon: Dungeon) -> Iterator[RunEnding]:
    """Those that an adventure's author wrote, whether or not any party comes to them."""
    for room in dungeon.rooms:
        if room.role is Role.BOSS:
            yield _boss_ending(dungeon, room)
        for choice in room.choices:
            yield from (_story_ending(room, choice, outcome) for outcome in choice.outcomes if outcome.ending)


def ending_of(crawl: Crawl, game: CrawlState, chosen: Mapping[int, StoryChoice]) -> RunEnding:
    """How a finished game ended. `chosen` has the choice that was made in each story room."""
    room = crawl.room(game)
    if crawl.ruleset.defeat_cause(game.state):
        return FELL
    if conclusion := game.progress.conclusion:
        choice = chosen[room.id]
        return _story_ending(room, choice, next(one for one in choice.outcomes if _brings(one, conclusion)))
    return _boss_ending(crawl.dungeon, room) if room.role is Role.BOSS else DEAD_END


def _brings(outcome: StoryOutcome, conclusion: Conclusion) -> bool:
    return outcome.ending == ("victory" if conclusion.won else "defeat") and outcome.text == conclusion.text


def _boss_ending(dungeon: Dungeon, room: Room) -> RunEnding:
    return RunEnding(f"{room_id(dungeon, room)}: the boss is beaten", won=True)


def _story_ending(room: Room, choice: StoryChoice, outcome: StoryOutcome) -> RunEnding:
    failed = "" if outcome is choice.success else ", failed"
    return RunEnding(f"{room.key}: {choice.label}{failed}", won=outcome.ending == "victory")
