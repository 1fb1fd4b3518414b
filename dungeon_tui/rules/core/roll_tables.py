"""A rollable table, as a pack or an adventure writes it. docs/packs.md explains each key."""

from attrs import field, frozen

from dungeon_tui.rules.core.wording import upper_first


@frozen(kw_only=True)
class TableEntry:
    text: str  # with dice and other tables in braces; an entry may be this alone
    weight: int = 1  # how many faces of the die it takes
    range: str = ""  # the rolls that give it, as in "2-5"; every entry has one, or none has
    foes: dict[str, tuple[str, ...]] = field(factory=dict)  # by ruleset


@frozen(kw_only=True)
class RollTable:
    name: str = ""  # shown in place of its id
    die: str = ""  # such as "2d6" or "d66"; without it, the entries imply one
    entries: tuple[TableEntry, ...]

    def title(self, key: str) -> str:
        return self.name or upper_first(key.replace("-", " "))
