"""How a finished crawl went."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from dungeon_tui.play.common.shell_commands import command_line, flag
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.tale import tale
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.views import Card, RelicView
from dungeon_tui.rules.core.wording import joined

MOST_MARKS = 16


@frozen
class HeroResult:
    card: Card
    deeds: tuple[str, ...]  # such as `hits 4`, the largest first


@frozen
class Report:
    won: bool
    theme: str
    verdict: str
    summary: str
    ending_text: str  # what an adventure's author wrote for this ending
    tale: tuple[str, ...]  # The last of its three lines begins with the summary.
    conditions: str  # the company, the difficulty and the like, unless they are the usual ones
    figures: str
    relics: tuple[RelicView, ...]
    route: tuple[str, ...]
    hero_results: tuple[HeroResult, ...]
    command: str
    brings_party: bool  # The command brings the ready party of a quick crawl, and opens the builder for any other.
    share: str  # A few lines to paste to a friend. They give no room away.


def report(session: Session) -> Report:
    ending = session.pending
    dungeon = session.crawl.dungeon
    assert isinstance(ending, Ending)
    summary = _summary(session, ending)
    conditions = _conditions(session)
    figures = [minutes(session.seconds), f"{session.decisions} decisions", f"edition {session.edition}"]
    verdict = "Victory" if ending.won else "Defeat"
    heroes = session.board.heroes
    command = _command(session)
    outcome = standing_text(heroes) if ending.won else ending.cause
    place = f"daily {session.daily}" if session.daily else dungeon.name
    party = session.company_name if session.quick else "own party"
    relics = session.board.relics
    share = (
        joined(" · ", "dungeon-tui", session.ruleset_info.title, place, party, *conditions),
        " · ".join([f"{_room_marks(session, won=ending.won)} {verdict}", outcome, *figures]),
        " · ".join(f"{relic.emblem} {relic.name}" for relic in relics),
        command,
    )
    return Report(
        won=ending.won,
        theme=dungeon.theme,
        verdict=verdict,
        summary=summary,
        ending_text=ending.text,
        tale=tale(session, summary),
        conditions=joined(" · ", session.company_name if session.quick else "", *conditions),
        figures=" · ".join(figures),
        relics=relics,
        route=_route(session),
        hero_results=tuple(HeroResult(card, _deeds(session, card.name)) for card in heroes),
        command=command,
        brings_party=session.quick,
        share=joined("\n", *share),
    )


def standing_text(heroes: Sequence[Card]) -> str:
    standing = [hero for hero in heroes if not hero.down]
    return f"{len(standing)} of {len(heroes)} standing"


def _summary(session: Session, ending: Ending) -> str:
    if not ending.won:
        return f"Finished by {ending.cause} {_place(session)}."
    name = session.crawl.dungeon.name
    return f"{name} ends in {session.room.name}." if session.game.progress.conclusion else f"{name} is cleared."


def _room_marks(session: Session, *, won: bool) -> str:
    """A mark for each room of the route. An adventure does not give away how many more there were."""
    count, last = session.room_number, "■" if won else "×"
    if count > MOST_MARKS:
        return f"{count} rooms {last}"
    return ("■" * (count - 1) + last).ljust(session.crawl.dungeon.length, "□")


def _place(session: Session) -> str:
    """Where a lost crawl ended. Between rooms, the party is still counted as in the one that it was leaving."""
    if session.room.id == ENTRANCE:
        return "at the entrance"
    where = "in" if session.stage is Stage.ROOM else "on the way out of"
    return f"{where} {session.room.name}, {session.location_text}"


def _conditions(session: Session) -> list[str]:
    conditions: list[str] = []
    if session.difficulty != "normal":
        conditions.append(session.difficulty)
    if session.trial:
        conditions.append(f"trial {session.trial}")
    if session.practice:
        conditions.append("practice")
    return conditions


def _route(session: Session) -> tuple[str, ...]:
    """Every room entered, in order. Only the log knows the order of the rooms that were fled."""
    route: list[str] = []
    for entry in session.journal:
        if entry.cue == "room-entered":
            route.append(entry.text)
        elif entry.cue == "room-fled" and route:
            route[-1] += " (fled)"
    return tuple(route)


def _command(session: Session) -> str:
    """The command that plays the same dungeon by the same rules."""
    words = ["play", "--rules", session.ruleset_info.id, *flag("--seed", session.seed)]
    if session.quick:
        words.append("--quick")
    if session.company:
        words += flag("--company", session.company)
    if session.trial:
        words += flag("--trial", str(session.trial))
    for relic in session.setup.relics:
        words += flag("--relic", relic)
    if session.difficulty != "normal":
        words += flag("--difficulty", session.difficulty)
    if session.adventure:
        words += flag("--adventure", session.adventure)
    for path in session.packs:
        words += flag("--pack", path)
    for setting in session.house_flags:
        words += flag("--house", setting)
    return command_line(*words)


def _deeds(session: Session, hero: str) -> tuple[str, ...]:
    totals: Counter[str] = Counter()
    for entry in session.journal:
        if entry.deed and entry.deed.hero == hero:
            totals[entry.deed.what] += entry.deed.amount
    return tuple(f"{what} {amount}" for what, amount in totals.most_common() if amount) or ("kept out of it",)


def trial_offer(session: Session, trial: int) -> tuple[str, str]:
    """A trial's number with its name, and its twist."""
    twist = list(session.crawl.book.trials.values())[trial - 1]
    return f"Trial {trial}, {twist.name}", twist.text


def trial_command(session: Session, trial: int) -> str:
    """The command for a new dungeon at this trial, with the same party if a command can bring it."""
    party = ["--quick", *flag("--company", session.company)] if session.company else ["--quick"]
    if session.favourite:
        party = flag("--party", session.favourite)
    return command_line("play", "--rules", session.ruleset_info.id, *party, "--trial", str(trial))
