"""D10: searching for hidden doors. A search always finds what is there, and costs what the ruleset says."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Dungeon, Role
from dungeon_tui.rules.core.exploring import Survey, search_area
from dungeon_tui.rules.core.progress import Progress, Searched
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Action, Step, StepContext
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import mid_sentence

SEARCH, SEARCH_KEY = "Search", "s"  # the plain search's label, and its key however many doors are listed before it


class FreeSearch(Action[B, S]):
    """The way to search in a ruleset that keeps no time."""

    def run(self, context: StepContext[B, S]) -> None:
        pass

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label=SEARCH)


@frozen
class SearchAreas(Step[B, S]):
    """Pays for one area and searches it, and goes on to the next unless that found something."""

    means: Action[B, S]
    findings: tuple[Searched, ...]
    paid: bool = False

    def run(self, context: StepContext[B, S]) -> None:
        if not self.findings or not context.state.standing:
            return
        if not self.paid:
            context.enqueue(self.means, evolve(self, paid=True))
            return
        context.emit(self.findings[0])
        if not self.findings[0].found:
            context.enqueue(SearchAreas(self.means, self.findings[1:]))


@frozen
class Search(Action[B, S]):
    means: Action[B, S]  # the ruleset's own action, which pays for it
    findings: tuple[Searched, ...]  # what it will find in each area; a bot or a caption must not look

    @property
    def key(self) -> str:
        return self.verb if self.means.verb.endswith("search") else f"{self.verb} {self.means.key}"

    def objections(self, book: B, state: S) -> Iterator[str]:
        return self.means.objections(book, state)

    def run(self, context: StepContext[B, S]) -> None:
        context.enqueue(SearchAreas(self.means, self.findings))

    def caption(self, book: B, state: S) -> Caption:
        caption = self.means.caption(book, state)
        detail = f"Finds any hidden door here. {caption.detail}".strip()
        return evolve(caption, detail=detail, shortcut=SEARCH_KEY if caption.label == SEARCH else caption.shortcut)


class SearchBehind(Search[B, S]):
    """Enter takes this when no open door is left, so that it always comes to an ending."""

    plain = True

    def caption(self, book: B, state: S) -> Caption:
        caption = self.means.caption(book, state)
        return Caption(
            label="Search room by room",
            cost=f"{caption.cost} each" if caption.cost else "",
            detail="Goes through the rooms not yet searched, nearest first, until it finds a hidden door.",
        )


def search_options(
    dungeon: Dungeon, progress: Progress, around: Survey, means: Sequence[Action[B, S]]
) -> Iterator[Action[B, S]]:
    """Every room can be searched once, so that the option gives nothing away. `means[0]` is always legal."""
    findings = _findings(dungeon, progress, around)
    is_here_unsearched = bool(findings) and findings[0].area[0] == progress.room
    if is_here_unsearched:
        yield from (Search(one, findings[:1]) for one in means)
    is_stuck = all(way.locked for way in around.ways_on)
    if findings and (is_stuck or len(findings) > 1 or not is_here_unsearched):
        yield SearchBehind(means[0], findings)


def _findings(dungeon: Dungeon, progress: Progress, around: Survey) -> tuple[Searched, ...]:
    """What a search of each room within reach would find, nearest first."""
    searched = set(progress.searched)
    covered: set[int] = set()
    findings = []
    for room in (dungeon.rooms[room] for room in around.walkable):
        if room.role is Role.CORRIDOR:
            continue
        nearby = search_area(dungeon, around.walkable, room.id, covered)
        area = tuple(one for one in nearby if one == room.id or one not in searched)
        if searched.issuperset(area):
            continue
        searched.update(area)
        doors = ((here, dungeon.passage(here, beyond)) for here in area for beyond in dungeon.rooms[here].exits)
        found = {
            door.id: mid_sentence(door.name_from(here)) or "a hidden door"
            for here, door in doors
            if door and door.hidden and door.id not in progress.found
        }
        findings.append(Searched(room.name, area, tuple(found), ", ".join(found.values())))
    return tuple(findings)
