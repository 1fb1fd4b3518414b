"""The magic pool with its reserve."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Pool
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, fit
from dungeon_tui.ui.widgets.gauges import count_marks

SPELLED_OUT = 62  # columns that one pool needs to have its parts named in full
NAMED = 40


class MagicPool(LineWidget):
    """Diamonds for what this room's die gave, and squares for the reserve that never comes back."""

    pools: reactive[tuple[Pool, ...]] = reactive(())

    def watch_pools(self) -> None:
        self.display = bool(self.pools)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        share = width // max(len(self.pools), 1)
        return [BLANK.join(fit(self._pool(pool, share), share) for pool in self.pools)]

    def _pool(self, pool: Pool, width: int) -> Content:
        gap = " " if width >= SPELLED_OUT else ""
        gems = count_marks(f"◆{gap}", f"◇{gap}", pool.pool, max(pool.rolled, pool.pool), "$secondary")
        reserve = count_marks(f"■{gap}", f"□{gap}", pool.reserve, pool.full_reserve, "$accent")
        if width < SPELLED_OUT:
            pool_label, reserve_label = (" pool ", " reserve ") if width >= NAMED else (" ", " ")
            gauges = styled(pool_label, FAINT) + gems + styled(reserve_label, FAINT) + reserve
            return styled(f" {pool.owner}", "bold").truncate(width - gauges.cell_length, ellipsis=True) + gauges
        return Content.assemble(
            styled(f" {pool.owner}", "bold"),
            styled("  pool ", FAINT),
            styled(f"[{pool.rolled}] ", "bold $secondary") + gems
            if pool.rolled
            else gems
            if pool.pool
            else styled("rolled in each room", FAINT),
            styled("  reserve ", FAINT),
            reserve,
            styled(f"  {pool.pool + pool.reserve} MP", "bold $secondary"),
        )
