"""How a finished crawl went."""

from collections import Counter

from dungeon_tui.play.clock import minutes
from dungeon_tui.play.commands import command_line, flag
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.views import Card


@frozen
class Fate:
    card: Card
    deeds: str


@frozen
class Report:
    won: bool
    theme: str
    verdict: str
    summary: str
    figures: str
    route: tuple[str, ...]
    fates: tuple[Fate, ...]
    command: str
    share: str  # a few lines to paste to a friend, which give no room away


def report(session: Session) -> Report:
    ending, dungeon, progress = session.pending, session.crawl.dungeon, session.game.progress
    assert isinstance(ending, Ending)
    if ending.won:
        summary = f"{dungeon.name} is cleared."
    else:
        summary = f"Finished by {ending.cause} in {session.room.name}, {session.whereabouts}."
    terms = [*[session.difficulty] * (session.difficulty != "normal"), *["practice"] * session.practice]
    figures = [minutes(session.seconds), f"{session.decisions} decisions", f"edition {session.edition}"]
    route = [dungeon.rooms[room] for room in dict.fromkeys((*progress.route[1:], progress.room))]
    verdict, heroes, command = "Victory" if ending.won else "Defeat", session.board.heroes, _command(session)
    standing = f"{sum(not hero.down for hero in heroes)} of {len(heroes)} standing"
    rooms = "■" * (len(progress.route) - 1) + ("" if ending.won else "×")
    place = f"daily {session.daily}" if session.daily else dungeon.name
    share = (
        " · ".join(["dungeon-tui", session.listing.title, place, *terms]),
        " · ".join([f"{rooms:□<{DEPTH}} {verdict}", standing if ending.won else ending.cause, *figures]),
        command,
    )
    return Report(
        won=ending.won,
        theme=dungeon.theme,
        verdict=verdict,
        summary=summary,
        figures=" · ".join([*terms, *figures]),
        route=tuple(room.name for room in route),
        fates=tuple(Fate(card, _deeds(session, card.name)) for card in heroes),
        command=command,
        share="\n".join(share),
    )


def _command(session: Session) -> str:
    words = [
        *("play", "--rules", session.listing.id, *flag("--seed", session.seed)),
        *["--quick"] * session.quick,
        *flag("--difficulty", session.difficulty) * (session.difficulty != "normal"),
        *(word for path in session.packs for word in flag("--pack", path)),
        *(word for setting in session.house_flags for word in flag("--house", setting)),
    ]
    return command_line(*words)


def _deeds(session: Session, hero: str) -> str:
    totals: Counter[str] = Counter()
    for entry in session.journal:
        if entry.deed and entry.deed.hero == hero:
            totals[entry.deed.what] += entry.deed.amount
    return ", ".join(f"{what} {amount}" for what, amount in totals.most_common() if amount) or "kept out of it"
