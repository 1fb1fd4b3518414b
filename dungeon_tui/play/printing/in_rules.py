"""What an adventure's rooms come to under one ruleset: their foes, relics, tests and outcomes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve, field, frozen

from dungeon_tui.play.common import bestiary
from dungeon_tui.rules.core.base_book import NamedEffects, Relic
from dungeon_tui.rules.core.dungeon import Role, Room, as_fight
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.pack_checks import may_hold_foes
from dungeon_tui.rules.core.relics import TakeRelic, relic_choice
from dungeon_tui.rules.core.stories import FIGHTS, outcome_text
from dungeon_tui.rules.core.story_choices import StoryOutcome, Test
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.storage.shipped.parts import load_part


@frozen(kw_only=True)
class PrintedWords:
    """A ruleset's `printed.toml`. A menu speaks of one party as it stands, and a printed page must suit any."""

    rules: tuple[str, ...] = ()  # the ids of the rulebook's entries that say how to run a room
    tests: dict[str, str] = field(factory=dict)  # Each may name values of the `book`.
    # These are for sizes 1 to 3. Without them, the words are made from the menu's.
    heal: tuple[str, ...] = ()
    price: tuple[str, ...] = ()  # a loss of supplies
    ambushed_at_camp: bool = False


class Fight(NamedTuple):
    occasion: str  # what it must come to, if the fight is not certain
    foes: list[tuple[int, Rule]]  # how many there are of each, and its stat block


class InRules:
    def __init__(self, content_set: ContentSet, ruleset_info: RulesetInfo, seed: str) -> None:
        self._info, self._ruleset = ruleset_info, ruleset_info.ruleset()
        self._words = load_part(ruleset_info.id, "printed", PrintedWords)
        self._book = content_set.book(ruleset_info)
        house = content_set.house_with(ruleset_info, ())
        self._party = self._ruleset.ready_party(self._book, house)
        self.dungeon = content_set.dungeon(ruleset_info, seed, relics=relics_are_on(house))

    def in_force(self) -> list[NamedEffects]:
        vigil = [self._book.vigil] if self._book.vigil and self.dungeon.has_relics else []
        return [*self._book.house_rules.values(), *vigil]

    def boss_changes(self) -> list[NamedEffects]:
        """Those that some outcome can bring about."""
        used = {outcome.boss for room in self.dungeon.rooms for outcome in _outcomes(room)}
        return [change for key, change in self._book.boss_changes.items() if key in used]

    def room_rules(self) -> list[Rule]:
        return [rule for rule in content.rulebook(self._info.id).entries if rule.id in self._words.rules]

    def note(self, room: Room) -> str:
        ground = self._ruleset.ground(self._book, room)
        return joined(" ", ground.text if ground else "", self._ruleset.door_note(self._book, self._party, room))

    def fights(self, room: Room) -> Iterator[Fight]:
        """A story has one for each danger of fight that its outcomes can start."""
        dangers = sorted({outcome.fight for outcome in _outcomes(room) if outcome.fight})
        scenes = {FIGHTS[danger]: as_fight(room, danger) for danger in dangers}
        if may_hold_foes(room):
            scenes[""] = room
        elif room.role is Role.PARLEY:
            scenes["blows"] = room
        elif room.role is Role.CAMP and self._words.ambushed_at_camp:
            scenes["an ambush"] = room
        for occasion, scene in scenes.items():
            band = Counter(self._info.pack_checks().met_in(self._book, scene))
            yield Fight(occasion, [(band[foe], bestiary.entry(self._info, self._book, foe)) for foe in band])

    def relics(self, room: Room) -> Iterator[list[Relic]]:
        """Each offer that the room or one of its outcomes makes. The party takes one relic from an offer."""
        if not (words := self._ruleset.words):
            return
        for due in filter(None, dict.fromkeys([room.relic, *(outcome.relic for outcome in _outcomes(room))])):
            actions = relic_choice(words, self._book, self._party, self.dungeon, room, due).actions
            yield [self._book.relics[action.relic] for action in actions if isinstance(action, TakeRelic)]

    def test(self, test: Test) -> str:
        return self._words.tests.get(test, "").format(book=self._book)

    def outcome(self, room: Room, outcome: StoryOutcome) -> str:
        terms, book, party = self._ruleset.story_terms, self._book, self._party
        if not terms:
            return ""
        # The menu would offer a fresh party no healing, and say that it cannot lose more than it has.
        heal = price = ""
        if outcome.heal and self._words.heal:
            heal, outcome = self._words.heal[outcome.heal - 1], evolve(outcome, heal=0)
        if (lost := -outcome.supplies) > 0:
            prices = self._words.price
            price = prices[lost - 1] if prices else f"lose {terms.describe(book, party, 'supplies', lost)}"
            outcome = evolve(outcome, supplies=0)
        is_empty = outcome == StoryOutcome(text=outcome.text)
        return joined(", ", heal, "" if is_empty else outcome_text(terms, book, party, room, outcome), price)


def _outcomes(room: Room) -> list[StoryOutcome]:
    return [outcome for choice in room.choices for outcome in choice.outcomes]
