"""The `adventure print` command: the game master's copy, as a file."""

from hashlib import sha256
from pathlib import Path

from dungeon_tui.play.crawl.start import read_seed
from dungeon_tui.play.printing.page import game_masters_page
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.adventures.writing import write_new_file
from dungeon_tui.storage.packs.content_set import SHIPPED


def write_page(adventure: str, ruleset_info: RulesetInfo, typed_seed: str | None, out: Path) -> None:
    seed = read_seed(typed_seed)
    page = game_masters_page(with_adventure(SHIPPED, adventure), ruleset_info, seed)
    if out.is_file():
        if not _can_be_replaced(out.read_text("utf-8", errors="replace")):
            raise RefusedError(f"{out}: it exists, and is not an unedited copy from this command; choose another name")
        out.write_text(page + _seal(page), "utf-8")
    else:
        write_new_file(out, page + _seal(page))
    print(printable(f"Wrote {out}, for {ruleset_info.title}, with --seed {seed}. Open it in a browser to print it."))


def _seal(page: str) -> str:
    """The file's last line, by which a later run knows that replacing it would lose nobody's work."""
    return f"<!-- dungeon-tui {sha256(page.encode()).hexdigest()[:16]} -->\n"


def _can_be_replaced(text: str) -> bool:
    page = text[: -len(_seal(""))]
    return text in ("", page + _seal(page))
