"""What a room has to offer. Whatever a crawl would put to the player or do unasked is left to the game master."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import narrate
from dungeon_tui.play.table.commands import ReplaceState
from dungeon_tui.play.table.dungeon.endings import announcement
from dungeon_tui.play.table.dungeon.position import BARE, FIGHTS, Position, change_here, with_expedition, with_progress
from dungeon_tui.play.table.dungeon.tokens import GainTokens
from dungeon_tui.play.table.dungeon.ways import exits, is_hidden
from dungeon_tui.play.table.foes import staging
from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.snapshot import PartyStatus, TableSnapshot, card_id
from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import Passage, Role
from dungeon_tui.rules.core.exploring import survey
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import Conclusion, Progress
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.relics import TakeRelic, relic_choice
from dungeon_tui.rules.core.searching import SearchBehind, search_options
from dungeon_tui.rules.core.steps import Action, Step, StepContext
from dungeon_tui.rules.core.stories import ChooseStory, story_choice
from dungeon_tui.rules.core.table_rules import without
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined, listed, mid_sentence, upper_first
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user.table_scene import Visit


@frozen
class Taking:
    """One way to take up an offer."""

    steps: tuple[Step, ...]
    who: str = ""
    how: str = ""  # what tells it from the same hero's other ways
    barred: str = ""


@frozen
class RoomOffer:
    label: str
    detail: str
    takings: tuple[Taking, ...]

    @property
    def barred(self) -> str:
        return self.takings[0].barred if all(taking.barred for taking in self.takings) else ""

    @property
    def heroes(self) -> list[str]:
        """Those who could take it up, if it matters who does."""
        able = [taking for taking in self.takings if not taking.barred] or self.takings
        return list(dict.fromkeys(taking.who for taking in able if taking.who))


def offers(position: Position) -> list[RoomOffer]:
    return _offers_at(position.snapshot)


@cache_last_call  # The log, the room's panel, the menu and the next line all ask about the same moment.
def _offers_at(snapshot: TableSnapshot) -> list[RoomOffer]:
    position = Position(snapshot)
    if snapshot.status is PartyStatus.DEFEATED:
        return [] if position.expedition.has_ended else [_ending(position, Conclusion(won=False, text=""))]
    if snapshot.round or not snapshot.state.standing:
        return []
    return [*_of_the_room(position), *_weapons(position), *_rewards(position), *_hidden_doors(position)]


def _single(label: str, detail: str, *steps: Step) -> RoomOffer:
    return RoomOffer(label, detail, (Taking(steps),))


def _from_actions(
    snapshot: TableSnapshot, actions: Iterable[Action], *first: Step, about: str = ""
) -> Iterator[RoomOffer]:
    """Actions with one label are one offer, as on a crawl's menu. `about` replaces their own description."""
    book, state = snapshot.book, snapshot.state
    names = {card_id(who): name for name, who in snapshot.everyone.items()}
    by_label: dict[str, RoomOffer] = {}
    for action in actions:
        caption = action.caption(book, state)
        who = names.get(caption.actor or caption.target, "")
        how = caption.variant.removeprefix(who).strip(", ")
        cost = f"Costs {caption.cost}." if caption.cost and caption.cost != "free" else ""
        note = "" if caption.note.casefold() in caption.detail.casefold() else f"({upper_first(caption.note)})"
        detail = joined(" ", about or caption.detail, cost, caption.warning, "" if caption.relic else note)
        offer = by_label.get(caption.label, RoomOffer(caption.label, detail, ()))
        taking = Taking((*first, action), who, how, action.objection(book, state))
        by_label[caption.label] = evolve(offer, takings=(*offer.takings, taking))
    yield from by_label.values()


def _of_the_room(position: Position) -> Iterator[RoomOffer]:
    snapshot, visit, room = position.snapshot, position.visit(position.room), position.as_it_stands(position.room)
    rules, book, dungeon_rules = snapshot.ruleset, snapshot.book, snapshot.table_rules.dungeon
    is_quiet = not visit.cleared and not visit.fought and room.role not in (*FIGHTS, *BARE)
    begin = change_here(begun=True), Emit(TableEvent((), lambda scene: with_expedition(scene, inside=True)))
    if visit.has_loot and (loot := dungeon_rules.loot(book, room)):
        taken = change_here(has_loot=False)
        yield _single("Take the loot", _what_comes_of(snapshot, snapshot.state, loot), *begin, taken, loot)
    if not is_quiet and not (visit.has_spoils and snapshot.state.foes):
        return
    # A crawl takes any dead for the room's own, but at a table they may have wandered in.
    state = snapshot.table_rules.with_foes(snapshot.state, ()) if is_quiet else snapshot.state
    if room.role is Role.STORY:
        assert rules.story_terms
        choices = story_choice(rules.story_terms, book, state, room, ()).actions
        told = (evolve(one, no_stakes=no_stakes(visit)) for one in choices if isinstance(one, ChooseStory))
        yield from _from_actions(snapshot, told, *begin)
        return
    find = dungeon_rules.find(book, state, room) or rules.follow_up(book, state, room)
    if find and not isinstance(find, Leave) and find != dungeon_rules.loot(book, room):
        yield _single("Take what is here", _what_comes_of(snapshot, state, find), *begin, find)
    anywhere = list(rules.fork_options(book, state))
    actions = (one for one in rules.room_choice(book, state, room).actions if one not in anywhere)
    own = (one for one in actions if not isinstance(one, Leave) and dungeon_rules.is_offered(one))
    yield from _from_actions(snapshot, own, *begin)


def _weapons(position: Position) -> Iterator[RoomOffer]:
    snapshot, weapons = position.snapshot, position.visit(position.room).weapons
    dungeon_rules = snapshot.table_rules.dungeon
    for weapon in dict.fromkeys(weapons):
        state = dungeon_rules.with_found_weapon(snapshot.state, weapon)
        taken = ReplaceState(state), change_here(weapons=without(weapons, weapons.index(weapon)))
        actions = dungeon_rules.ways_to_pick_up(snapshot.book, state)
        yield from _from_actions(evolve(snapshot, state=state), actions, *taken)


def no_stakes(visit: Visit) -> str:
    """What comes of a story's outcome that does nothing itself: its words may be a clue, and it clears the room."""
    rewards = [*visit.tokens, *(["a relic"] if visit.relic else [])]
    return f"the party can take {listed(rewards)}" if rewards else "only what you read out"


def _what_comes_of(snapshot: TableSnapshot, state: StateLike, step: Step) -> str:
    context: StepContext = StepContext(snapshot.book, state)
    context.run_steps(step)
    return " ".join(entry.text for entry in narrate(context.events, content.prose(snapshot.ruleset_info)))


def _rewards(position: Position) -> Iterator[RoomOffer]:
    snapshot, room = position.snapshot, position.room
    visit, words = position.visit(room), snapshot.ruleset.words
    if not position.has_earned(room):
        if visit.tokens or visit.relic or visit.ending or visit.fought or room.role in FIGHTS:
            done = change_here(LogEntry("cleared", f"{room.name} is cleared.", Tone.GOOD), cleared=True)
            detail = "For a party that has dealt with it in some other way."
            yield _single("Count the room as cleared", detail, staging.clear_stage(snapshot), done)
        return
    if visit.tokens:
        gain = GainTokens(tuple(map(Token, visit.tokens)))
        yield _single(f"Take {listed(visit.tokens)}", "", gain, change_here(tokens=()))
    if visit.relic and words and snapshot.book.relics and relics_are_on(snapshot.state.house):
        choice = relic_choice(words, snapshot.book, snapshot.state, position.dungeon, room, visit.relic)
        takes = [action for action in choice.actions if isinstance(action, TakeRelic)]
        for offer in _from_actions(snapshot, takes):
            yield evolve(offer, label=f"{'One relic' if len(takes) > 1 else 'A relic'}: {offer.label}")
    if visit.ending:
        yield _ending(position, visit.ending, change_here(ending=None))


def _ending(position: Position, conclusion: Conclusion, *then: Step) -> RoomOffer:
    label = f"Announce the {'victory' if conclusion.won else 'defeat'}"
    return _single(label, "The table can go on afterwards.", Emit(announcement(position, conclusion)), *then)


def _hidden_doors(position: Position) -> Iterator[RoomOffer]:
    snapshot, dungeon, progress = position.snapshot, position.dungeon, position.progress
    if not dungeon.has_hidden_doors or position.room.map_id in position.made_up:
        return
    means = snapshot.ruleset.ways_to_search(snapshot.book, snapshot.state)
    searches = search_options(dungeon, progress, survey(dungeon, progress, snapshot.state.carried), means)
    here = (one for one in searches if not isinstance(one, SearchBehind))
    yield from _from_actions(snapshot, here, about="For hidden doors.")  # It is in every room, so it is kept short.
    revealed = set()
    for way in exits(position, position.room):
        door, name = next((pair for pair in way.doors if is_hidden(position, pair[0])), (None, ""))
        if door and door.id not in revealed:
            revealed.add(door.id)
            yield _single(f"Reveal the way to {way.end.name}", "It costs nothing.", _reveal(door, name))


def _reveal(door: Passage, name: str) -> Step:
    def found(progress: Progress) -> Progress:
        return evolve(progress, found=(*progress.found, door.id))

    news = f"You find a hidden way: {mid_sentence(name)}." if name else "You find a hidden door."
    entry = LogEntry("door-revealed", news, Tone.GOOD)
    return Emit(TableEvent((entry,), lambda scene: with_progress(scene, found)))
