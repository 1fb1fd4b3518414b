"""The magic pool with its reserve."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Pool
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.gauges import count_marks
from dungeon_tui.ui.widgets.lines import BLANK, fit

FULL_WIDTH = 62  # One pool needs this many columns to show everything.
LABELLED_WIDTH = 40  # With fewer, its two parts lose their labels.


class MagicPool(LineWidget):
    """Diamonds for what this room's die gave, and squares for the reserve that never comes back."""

    pools: reactive[tuple[Pool, ...]] = reactive(())

    def watch_pools(self) -> None:
        self.display = bool(self.pools)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        pool_width = width // max(len(self.pools), 1)
        return [BLANK.join(fit(self._pool_line(pool, pool_width), pool_width) for pool in self.pools)]

    def _pool_line(self, pool: Pool, width: int) -> Content:
        gap = " " if width >= FULL_WIDTH else ""
        gems = count_marks(f"◆{gap}", f"◇{gap}", pool.pool, max(pool.rolled, pool.pool), "$secondary")
        reserve = count_marks(f"■{gap}", f"□{gap}", pool.reserve, pool.full_reserve, "$accent")
        if width < FULL_WIDTH:
            pool_label, reserve_label = (" pool ", " reserve ") if width >= LABELLED_WIDTH else (" ", " ")
            gauges = styled(pool_label, FAINT) + gems + styled(reserve_label, FAINT) + reserve
            return styled(f" {pool.owner}", "bold").truncate(width - gauges.cell_length, ellipsis=True) + gauges
        if pool.rolled:
            gems = styled(f"[{pool.rolled}] ", "bold $secondary") + gems
        elif not pool.pool:
            gems = styled("rolled in each room", FAINT)
        return Content.assemble(
            styled(f" {pool.owner}", "bold"),
            styled("  pool ", FAINT),
            gems,
            styled("  reserve ", FAINT),
            reserve,
            styled(f"  {pool.pool + pool.reserve} MP", "bold $secondary"),
        )
