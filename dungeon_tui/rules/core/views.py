"""Plain values that describe a game to a front end. Rulesets make them; screens and line mode draw them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import field, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.wording import joined


@frozen
class Stat:
    label: str
    value: int | str
    tone: Tone = Tone.PLAIN


@frozen
class Pips:
    """A small count, drawn one mark each."""

    label: str
    value: int
    maximum: int
    tone: Tone = Tone.PLAIN
    short: str = ""  # the label for a narrow card


@frozen
class Hearts:
    """A few hit points, drawn one heart each."""

    value: int
    maximum: int


@frozen
class Health:
    """Many hit points, drawn as a bar."""

    value: int
    maximum: int


@frozen
class Mana:
    value: int
    maximum: int


@frozen
class Adrenaline:
    value: int
    maximum: int


@frozen
class Ladder:
    """Named rungs of health, best first."""

    rungs: tuple[str, ...]
    at: int


@frozen
class Torches:
    """The rooms left in each light, and what the dark costs: `ranged -1`."""

    rooms_left: tuple[int, ...]
    penalty: str = ""


@frozen
class Candle:
    left: int
    full: int


Gauge = Tag | Stat | Pips | Hearts | Health | Mana | Adrenaline | Ladder | Torches | Candle


@frozen
class Pool:
    """A caster's magic: what is left of this room's die, and of the reserve."""

    owner: str
    rolled: int
    pool: int
    reserve: int
    full_reserve: int


STRANGER = "cultist"  # the picture for a foe that was made up at a table


def hero_card(index: int) -> str:
    return f"hero-{index}"


def foe_card(index: int) -> str:
    return f"foe-{index}"


@frozen
class Card:
    """One hero or foe. A card that is short of room keeps its first lines."""

    id: str
    name: str
    title: str
    lines: tuple[tuple[Gauge, ...], ...]
    life: int  # when this drops, the card flashes
    down: bool = False
    art: str = ""
    text: str = ""  # shown where there is room to spare
    tags: tuple[Tag, ...] = ()  # passing conditions, most telling first
    statuses: int = 0  # how many of its first tags are statuses, which even the smallest card finds room for
    acted: bool = False
    boss: bool = False


@frozen
class Row:
    name: str
    cards: tuple[Card, ...]


class RelicView(NamedTuple):
    id: str
    name: str
    emblem: str
    text: str
    price: str
    spent: bool  # whether it has uses, and none is left for now


@frozen
class Board:
    """Everyone in play. Each side's rows are listed from the back to the front."""

    party: tuple[Row, ...]
    foes: tuple[Row, ...] = ()
    supplies: tuple[Gauge, ...] = ()
    pools: tuple[Pool, ...] = ()
    round: int = 0
    light: float = 1.0
    relics: tuple[RelicView, ...] = ()

    @property
    def heroes(self) -> list[Card]:
        return sorted((card for row in self.party for card in row.cards), key=lambda card: card.id)

    @property
    def cards(self) -> list[Card]:
        return [*self.heroes, *(card for row in self.foes for card in row.cards)]

    def since(self, before: "Board") -> dict[str, int]:
        """The life that each card has gained or lost, by its id."""
        life_before = {(card.id, card.name): card.life for card in before.cards}
        changes = {card.id: card.life - life_before.get((card.id, card.name), card.life) for card in self.cards}
        return {card: change for card, change in changes.items() if change}


@frozen
class Stake:
    """Something that may come of an action: `Stake("kill", Slain, {"foe": "Orc"})`.

    Its chance is that of such an event before the action ends. `card` keeps an area effect's odds to one target.
    """

    label: str
    event: type[Event]
    having: Mapping[str, object] = field(factory=dict)
    card: str = ""
    bad: bool = False
    mean_of: str = ""  # If it names a field of the event, the figure is that field's mean and not a chance.
    # It means that all the other bad stakes are met too, so it is shown in place of those that are no likelier.
    sums_up: bool = False

    def met_by(self, event: Event) -> bool:
        return isinstance(event, self.event) and all(getattr(event, name) == to for name, to in self.having.items())


@frozen(kw_only=True)
class Caption:
    """How an option is put to the player. Options with one `page` and `label` share a line of the menu."""

    label: str
    variant: str = ""  # which of that line's options this is: who, at whom, or which value
    cost: str = ""
    stakes: tuple[Stake, ...] = ()
    note: str = ""  # a few words in place of odds
    prize: str = ""  # the name of the relic that shows from a door
    flavour: str = ""  # It comes before the detail, and a small screen may leave it out.
    detail: str = ""
    prize_detail: str = ""
    warning: str = ""
    shortcut: str = ""
    page: str = ""  # the card of the hero whose page of the menu holds it; with none, it is on every page
    actor: str = ""  # the id of the card to frame as acting
    target: str = ""  # the id of the card to mark as the target
    relic: str = ""  # the id of the relic that it takes or uses
    is_door: bool = False  # if so, `target` is a room on the map and not a card
    comes_early: bool = False  # a full screen lists it near the top, though line mode numbers it last
    in_force: bool = False  # marks the present value of a setting, as in a party builder

    @property
    def note_in_words(self) -> str:
        return joined(", ", self.note, f"relic: {self.prize}" if self.prize else "")

    @property
    def full_detail(self) -> str:
        return joined(" ", self.flavour, self.detail, self.prize_detail)

    @property
    def escapes(self) -> bool:
        return any(stake.event is RoomFled for stake in self.stakes)


@frozen(kw_only=True)
class Brief:
    """An entry's part in its action's line of a crawl's log. The prose's `Wording` explains the fields."""

    place: Literal["folded", "gathered", "tallied", "aside", "alone", "hidden"] = "folded"
    starts: str = ""  # For an aside or an entry that stands alone, this is its text, less what has been heard before.
    adds: str = ""
    about: str = ""
    amount: int | None = None
    flavour: str = ""
    first: bool = False  # It is the first entry of an action.


@frozen
class LogEntry:
    """One event, in words."""

    cue: str
    text: str
    tone: Tone = Tone.PLAIN
    dice: tuple[str, ...] = ()
    working: str = ""  # the arithmetic that follows the dice
    rules: tuple[str, ...] = ()
    deed: Deed | None = None
    brief: Brief | None = None  # Without one, the log shows the entry in full.
