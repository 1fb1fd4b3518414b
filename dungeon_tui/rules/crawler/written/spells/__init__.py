"""C14 to C20: the spells. A crawl and a table both offer those that are listed here."""

from dungeon_tui.rules.crawler.written.powers import Spell
from dungeon_tui.rules.crawler.written.spells import aid, damage, magic_missile

# A table suggests them in this order.
SPELLS: tuple[type[Spell], ...] = (
    magic_missile.MagicMissile,
    damage.FireBall,
    damage.BurningHands,
    damage.DivineSmite,
    aid.HealingWord,
    aid.HealingHands,
    aid.TurnUndead,
    damage.TrollTheDead,
    aid.Resistance,
    aid.Vampirism,
    aid.Guide,
    aid.FogCloud,
    aid.Light,
    aid.HoldPortal,
    aid.Alarm,
    aid.DetectMagic,
    aid.SpeakWithDead,
)
