"""How a finished crawl went."""

import shlex
from collections import Counter

from attrs import frozen

from dungeon_tui.play.clock import minutes
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.house import departures
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.views import Card


@frozen
class Fate:
    card: Card
    deeds: str


@frozen
class Report:
    won: bool
    verdict: str
    summary: str
    figures: str
    route: tuple[str, ...]
    fates: tuple[Fate, ...]
    command: str


def report(session: Session) -> Report:
    ending, dungeon, progress = session.pending, session.crawl.dungeon, session.game.progress
    assert isinstance(ending, Ending)
    if ending.won:
        summary = f"{dungeon.name} is cleared."
    else:
        summary = f"Finished by {ending.cause} in {session.room.name}, {session.whereabouts}."
    figures = [minutes(session.seconds), f"{session.decisions} decisions", f"edition {session.edition}"]
    route = dict.fromkeys((*progress.route[1:], progress.room))
    house = departures(session.crawl.ruleset.house(session.game.state))
    # A seed that starts with a dash would be taken for a flag.
    seed = [f"--seed={session.seed}"] if session.seed.startswith("-") else ["--seed", session.seed]
    words = ["dungeon-tui", "play", "--rules", session.listing.id, *seed, *(["--quick"] if session.quick else [])]
    return Report(
        won=ending.won,
        verdict="Victory" if ending.won else "Defeat",
        summary=summary,
        figures=" · ".join([*["practice"] * session.practice, *figures]),
        route=tuple(dungeon.rooms[room].name for room in route),
        fates=tuple(Fate(card, _deeds(session, card.name)) for card in session.board.heroes),
        command=shlex.join([*words, *(word for setting in house for word in ("--house", setting))]),
    )


def _deeds(session: Session, hero: str) -> str:
    totals: Counter[str] = Counter()
    for entry in session.journal:
        if entry.deed and entry.deed.hero == hero:
            totals[entry.deed.what] += entry.deed.amount
    return ", ".join(f"{what} {amount}" for what, amount in sorted(totals.items()) if amount) or "kept out of it"
