"""A crawl's Escape menu, and keeping its party."""

from typing import TYPE_CHECKING

from dungeon_tui.play import start
from dungeon_tui.rules.core.names import LONGEST_NAME, printable
from dungeon_tui.storage import favourites
from dungeon_tui.ui.screens.prompts import Pause, TextPrompt, Way

if TYPE_CHECKING:
    from dungeon_tui.ui.screens.crawl import CrawlScreen


def pause_menu(screen: "CrawlScreen") -> Pause:
    session, game = screen.session, screen.game
    keep: Way = "k", "Keep this party", screen.keep_party, start.unkeepable(session)
    return Pause(
        [
            *[keep] * (not session.set_out and not session.says),
            ("u", "Undo", screen.action_undo, "" if session.can_undo else "nothing to undo"),
            ("h", "Hints off" if game.hinting else "Hints", screen.action_hint, "" if session.can_hint else "not now"),
            ("w", "Why did that happen?", screen.action_why, ""),
            ("l", "The whole log", screen.action_log, ""),
            ("b", "Rulebook", screen.action_rulebook, ""),
            ("d", "Let the app roll" if session.typed_dice else "Roll real dice", screen.action_dice, ""),
            ("s", "Settings", game.open_settings, ""),
            ("?", "Help", screen.action_help, ""),
            ("t", f"Back to {game.errand.place}" if game.errand else "Save and go to the title", game.back_out, ""),
            ("q", "Save and quit", game.action_quit, ""),
        ]
    )


def name_the_party(screen: "CrawlScreen") -> TextPrompt:
    session = screen.session

    async def keep(name: str) -> None:
        with screen.game.refusals():
            start.keep_party(session, name)
            screen.notify(f"{printable(name)} will be on the title screen.", timeout=3, markup=False)

    leader = session.board.heroes[0].name
    suggested = whose if len(whose := f"{leader}'s party") <= LONGEST_NAME else leader
    return TextPrompt(
        "Keep this party as",
        suggested,
        lambda name: favourites.objection(session.listing, printable(name)),
        keep,
        replace=True,
    )
