"""CA11: what it costs to search for hidden doors."""

from attrs import evolve

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.relevant_options import castings_of
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.light import burn_down_lights
from dungeon_tui.rules.crawler.written.spells.aid import DetectMagic


class SlowSearch(Action):
    """By hand, it takes as long as a room does."""

    def run(self, context: Context) -> None:
        burn_down_lights(context)

    def caption(self, book: Book, state: State) -> Caption:
        if not state.lights:
            return Caption(label="Search")
        return Caption(label="Search", cost="light", detail="Every light burns down by one room.")


class DetectDoors(DetectMagic):
    """Detect Magic, cast between rooms. It finds only doors, and tells nothing of the next room."""

    verb = DetectMagic.verb

    def take_effect(self, context: Context) -> None:
        """The search that it pays for does the finding."""

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), detail="It takes no time, so no light burns down.")


def ways_to_search(book: Book, state: State) -> list[Action]:
    castings = [one for one in castings_of(book, state, DetectMagic) if isinstance(one, DetectMagic)]
    return [SlowSearch(), *(DetectDoors(one.hero, alias=one.alias) for one in castings)]
