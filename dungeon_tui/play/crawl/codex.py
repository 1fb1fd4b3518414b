"""The codex: every foe, relic and story that the game has, and which of them a finished crawl has met."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from dungeon_tui.play.common import bestiary
from dungeon_tui.play.crawl import past_crawls
from dungeon_tui.play.crawl.met import FOE_CUE, foes_named, mark
from dungeon_tui.rules.core.views import STRANGER
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import crawl_format
from dungeon_tui.storage.user.records import RunRecord


@frozen(kw_only=True)
class Entry:
    name: str
    paragraphs: tuple[str, ...]
    art: str = ""
    emblem: str = ""
    tally: str = ""  # for a relic: how often it was taken, and won with


@frozen
class Page:
    heading: str
    entries: tuple[Entry | None, ...]  # One that has not been met is None.
    is_shared: bool = False  # whether every ruleset has this same page

    @property
    def met(self) -> list[Entry]:
        return [entry for entry in self.entries if entry]

    @property
    def count_text(self) -> str:
        return f"{len(self.met)} of {len(self.entries)}"


def pages(ruleset_info: RulesetInfo, runs: Sequence[RunRecord]) -> list[Page]:
    """A ruleset that has no relics has no stories either, and so only the one page."""
    own_runs = [run for run in runs if run.ruleset == ruleset_info.id]
    found = [Page("Foes", tuple(_foes(ruleset_info, own_runs)))]
    if content.book(ruleset_info).relics:
        found += [
            Page("Relics", tuple(_relics(ruleset_info, own_runs))),
            Page("Stories", tuple(_stories(runs)), is_shared=True),
        ]
    return found


def _marks(runs: Sequence[RunRecord]) -> set[str]:
    return {met for run in runs for met in run.first_met or ()}


def _foes(ruleset_info: RulesetInfo, runs: Sequence[RunRecord]) -> Iterator[Entry | None]:
    book = content.book(ruleset_info)
    # A record from before the codex does not say what was met, but the log in its save does.
    older = past_crawls.on_record([run for run in runs if run.first_met is None])
    texts = (text for crawl in older for text in crawl_format.logged_texts(crawl.path, FOE_CUE))
    met = _marks(runs) | foes_named(book, texts)
    for foe_id, foe in book.foes.items():
        if mark("foe", foe_id) not in met:
            yield None
            continue
        rules = " ".join(text for _, text in bestiary.entry(ruleset_info, book, foe_id).parts)
        paragraphs = foe.text, rules.removesuffix(foe.text).strip()
        yield Entry(name=foe.name, paragraphs=paragraphs, art=getattr(foe, "art", "") or STRANGER)


def _relics(ruleset_info: RulesetInfo, runs: Sequence[RunRecord]) -> Iterator[Entry | None]:
    met = _marks(runs)
    taken = Counter(relic for run in runs for relic in run.relics)
    won = Counter(relic for run in runs if run.won for relic in run.relics)
    for relic_id, relic in content.book(ruleset_info).relics.items():
        if mark("relic", relic_id) not in met:
            yield None
            continue
        tally = "Never taken."
        if taken[relic_id]:
            tally = f"Taken in {counted(taken[relic_id], 'crawl')}, and won with in {won[relic_id] or 'none'}."
        paragraphs = (relic.text, f"Price: {relic.price}") if relic.price else (relic.text,)
        yield Entry(name=relic.name, paragraphs=paragraphs, emblem=relic.emblem, tally=tally)


def _stories(runs: Sequence[RunRecord]) -> Iterator[Entry | None]:
    """The rulesets share their stories, so one that was met under any of them counts."""
    met = _marks(runs)
    for story_id, story in content.atlas().stories.items():
        if mark("story", story_id) not in met:
            yield None
            continue
        choices = [
            f"{choice.label} (needs {choice.needs})" if choice.needs else choice.label for choice in story.choices
        ]
        yield Entry(
            name=story.name, paragraphs=(story.text, f"Choices: {'; '.join(choices)}."), art=story.art or "story"
        )
