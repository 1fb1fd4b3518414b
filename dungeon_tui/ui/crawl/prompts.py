"""A crawl's Escape menu, and the questions that its commands ask."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from dungeon_tui.play.crawl import daily, start
from dungeon_tui.play.crawl.favourites import suggested_name
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.user import favourites
from dungeon_tui.ui.dialogs.menus import ActionMenu, ConfirmDialog, TextPrompt, Way

if TYPE_CHECKING:
    from dungeon_tui.ui.crawl.screen import CrawlScreen


def pause_menu(screen: "CrawlScreen") -> ActionMenu:
    session, game, keys = screen.session, screen.game, screen.game.keys

    def own(letter: str) -> str:
        """One of the menu's own letters gives way to a command that the player has put on it."""
        return "" if letter in keys.taken else letter

    ways: list[Way] = []
    if not session.set_out and not session.is_lesson:
        ways.append((own("k"), "Keep this party", screen.keep_party, start.why_not_keep_party(session)))
    if not (session.is_lesson or session.for_table):
        hints = "Hints off" if game.hinting else "Hints"
        ways.append((keys["undo"], "Undo", screen.action_undo, "" if session.can_undo else "nothing to undo"))
        ways.append((keys["hint"], hints, screen.action_hint, "" if session.can_hint else "not now"))
    ways.append((keys["why"], "Why did that happen?", screen.action_why, ""))
    ways.append((keys["log"], "The whole log", screen.action_log, ""))
    ways.append((keys["rulebook"], "Rulebook", screen.action_rulebook, ""))
    if not session.is_lesson:
        dice = "Let the app roll" if session.typed_dice else "Roll real dice"
        ways.append((keys.changed.get("dice") or own("d"), dice, screen.action_dice, ""))
    ways.append((own("s"), "Settings", game.open_settings, ""))
    ways.append((keys["help"], "Help", screen.action_help, ""))
    back = f"Back to {game.errand.place}" if game.errand else "Save and go to the title"
    ways.append((own("t"), back, game.back_out, ""))
    ways.append((keys["quit"], game.errand.quitting if game.errand else "Save and quit", game.action_quit, ""))
    return ActionMenu(ways)


def before_practice(yes: str, do: Callable[[], Awaitable[None]]) -> ConfirmDialog:
    return ConfirmDialog("Make it practice?", daily.SPENDING_THE_TRY, no="No, keep my try", yes=yes, do=do)


def name_the_party(screen: "CrawlScreen") -> TextPrompt:
    session = screen.session

    async def keep(name: str) -> None:
        with screen.game.refusals():
            start.keep_party(session, name)
            screen.tell(f"{printable(name)} will be on the title screen.")

    return TextPrompt(
        "Keep this party as",
        suggested_name(session),
        lambda name: favourites.objection(session.ruleset_info, printable(name)),
        keep,
        replace=True,
    )
