"""A finished crawl in three lines: who took what, what turned it, and how it ended. `tale.toml` has the sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from string import Template
from typing import NamedTuple
from zlib import crc32

from dungeon_tui.play.crawl.replay import finished_decisions
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.views import Board, Card
from dungeon_tui.storage.shipped.content import SHARED
from dungeon_tui.storage.shipped.parts import load_part

LINE = 78  # the characters that a line has in the smallest window
VERDICT = len("Victory. ")  # It shares the last line.
BUSY = 6  # A relic that acted this often is worth a mention.
NEAR_MISS = 4  # A foe was nearly beaten if it had this many times as much life at the start.

Blanks = dict[str, object]


class Scene(NamedTuple):
    """How things stood at one decision, or at the end."""

    room: Room
    board: Board

    @property
    def standing(self) -> list[Card]:
        return [hero for hero in self.board.heroes if not hero.down]

    @property
    def foes(self) -> list[Card]:
        return [card for row in self.board.foes for card in row.cards]


def tale(session: Session, summary: str) -> tuple[str, str, str]:
    """The last line begins with the `summary`, which is the plain fact of how it ended."""
    assert isinstance(session.pending, Ending)
    won = session.pending.won
    games = [*(decision.game for decision in finished_decisions(session)), session.game]
    scenes = [Scene(session.crawl.room(game), session.crawl.board(game)) for game in games]
    turns = _turns_of_a_win(session, scenes) if won else _turns_of_a_loss(session, scenes)
    turn, turn_blanks = next(turns)
    ending, ending_blanks = _ending(session, scenes, won=won)
    remark = _sentence(session, "ended", ending, [ending_blanks], LINE - VERDICT - len(summary) - 1)
    return (
        _sentence(session, "took", _haul(session, won=won), _ways_to_name_the_haul(session), LINE),
        _sentence(session, "turned", turn, [turn_blanks], LINE),
        f"{summary} {remark}" if VERDICT + len(summary) + len(remark) < LINE else summary,
    )


@cache
def sentences() -> dict[str, dict[str, tuple[str, ...]]]:
    return load_part(SHARED, "tale", dict[str, dict[str, tuple[str, ...]]])


def _sentence(session: Session, line: str, key: str, ways: Sequence[Blanks], room: int) -> str:
    """It is filled in the first of the `ways` that lets it fit. If none does, it is as short as it can be."""
    for blanks in ways:
        filled = [Template(words).substitute(blanks) for words in sentences()[line][key]]
        if fitting := [sentence for sentence in filled if len(sentence) <= room]:
            return fitting[crc32(f"{session.seed}/{line}".encode()) % len(fitting)]
    return min(filled, key=len)


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


# Who went, and what they took


def _haul(session: Session, *, won: bool) -> str:
    if any(relic.id not in session.setup.relics for relic in session.board.relics):
        return "relics" if won else "relics-and-lost"
    if session.board.relics:
        return "brought"
    return "refused" if any(entry.cue == "relics-left" for entry in session.journal) else "nothing"


def _ways_to_name_the_haul(session: Session) -> list[Blanks]:
    """The fullest comes first. The heroes' names are given up before those of the relics."""
    heroes = [hero.name for hero in session.board.heroes]
    parties = [_listed(heroes), f"{heroes[0]}'s lot"] if len(heroes) > 1 else heroes
    if session.quick and session.company_name:
        parties = [session.company_name]
    found = [relic for relic in session.board.relics if relic.id not in session.setup.relics]
    names = [relic.name for relic in found or session.board.relics]
    hauls = [_listed(names)]
    hauls += [_listed([*names[:kept], f"{len(names) - kept} more"]) for kept in range(len(names) - 1, 0, -1)]
    dungeon = session.crawl.dungeon.name
    return [{"who": who, "relics": f"the {haul}", "dungeon": dungeon} for haul in hauls for who in parties]


# What turned it. Each of these two yields the turns that are true of the run, the most telling first.


def _turns_of_a_win(session: Session, scenes: list[Scene]) -> Iterator[tuple[str, Blanks]]:
    for scene in reversed(scenes[:-1]):
        if scene.board.round and len(scene.standing) == 1 < len(scene.board.heroes):
            yield "last-one-standing", {"room": scene.room.name, "hero": scene.standing[0].name}
    for token in session.game.state.carried.tokens:
        if token.boss and token.boss != "roused":
            yield "token-helped", {"token": token.name}
    for hero, room in _lasting_falls(scenes):
        if room.role is not Role.BOSS:
            yield "fell-and-won", {"hero": hero, "room": room.name}
    for relic, count in _relics_acts(session).most_common(1):
        if count >= BUSY:
            yield "busy-relic", {"relic": relic, "count": count, "hero": scenes[-1].board.heroes[0].name}
    for before, after in reversed(list(pairwise(scenes))):
        for was, now in zip(before.board.heroes, after.board.heroes, strict=False):
            if was.down and not now.down:
                yield "close-call", {"hero": now.name, "room": before.room.name}
    for room_id in session.game.progress.fled:
        yield "fled-and-won", {"room": session.crawl.dungeon.rooms[room_id].name}
    if rough := _roughest_room(scenes):
        yield "rough-room", rough
    yield "easy" if len(scenes) > 1 else "unknown", {}


def _turns_of_a_loss(session: Session, scenes: list[Scene]) -> Iterator[tuple[str, Blanks]]:
    last = scenes[-1]
    falls = _lasting_falls(scenes)
    living = [foe for foe in last.foes if not foe.down]
    if len(living) == 1:
        foe = living[0]
        lives = [card.life for scene in scenes if scene.room == last.room for card in scene.foes if card.id == foe.id]
        if foe.life * NEAR_MISS <= max(lives):
            yield "near-miss", {"foe": foe.name, "left": foe.life}
    for hero, room in falls:
        if room != last.room:
            yield "early-loss", {"hero": hero, "room": room.name}
    for token in session.game.state.carried.tokens:
        if token.boss == "roused" and last.room.role is Role.BOSS:
            yield "token-hurt", {"token": token.name}
    if last.room.story and last.foes:
        yield "picked-a-fight", {"room": last.room.name}
    for room_id in session.game.progress.fled:
        yield "fled-and-lost", {"room": session.crawl.dungeon.rooms[room_id].name}
    if (rough := _roughest_room([scene for scene in scenes if scene.room != last.room])) and _arrived_hurt(scenes):
        yield "worn-down", rough
    if len(last.board.heroes) == 1:
        yield "alone", {"hero": last.board.heroes[0].name}
    if falls:
        yield "sudden", {"hero": falls[0][0]}
    yield "unknown", {}


def _relics_acts(session: Session) -> Counter[str]:
    """How often each relic that the party holds has acted, by name."""
    acts = [entry.text for entry in session.journal if entry.cue in ("effect-acted", "effect-counted")]
    names = [relic.name for relic in session.board.relics]
    return Counter(name for text in acts for name in names if text.startswith((f"{name}.", f"{name}:")))


def _lasting_falls(scenes: list[Scene]) -> list[tuple[str, Room]]:
    """Each hero who is down at the end, and where they last fell, in the order that they did."""
    falls: dict[str, Room] = {}
    for before, after in pairwise(scenes):
        for was, hero in zip(before.board.heroes, after.board.heroes, strict=False):
            if hero.down != was.down:
                falls.pop(hero.name, None)
                if hero.down:
                    falls[hero.name] = after.room
    return list(falls.items())


def _roughest_room(scenes: list[Scene]) -> Blanks:
    """The room where the party lost the most life, and who lost the most there. It is empty if nobody lost any."""
    losses: dict[str, Counter[str]] = {}
    for before, after in pairwise(scenes):
        changes = after.board.since(before.board)
        for hero in after.board.heroes:
            if changes.get(hero.id, 0) < 0:
                losses.setdefault(after.room.name, Counter())[hero.name] -= changes[hero.id]
    if not losses:
        return {}
    room = max(losses, key=lambda name: losses[name].total())
    return {"room": room, "hero": losses[room].most_common(1)[0][0]}


def _arrived_hurt(scenes: list[Scene]) -> bool:
    """Whether the party had less life at the last room's door than at the first."""
    at_door = next((scene for scene in reversed(scenes) if scene.room != scenes[-1].room), scenes[0])
    return sum(hero.life for hero in at_door.board.heroes) < sum(hero.life for hero in scenes[0].board.heroes)


# How it ended


def _ending(session: Session, scenes: list[Scene], *, won: bool) -> tuple[str, Blanks]:
    last = scenes[-1]
    if not won and not session.crawl.ruleset.defeat_cause(session.game.state):
        return "lost-alive", {}
    if won and session.game.progress.conclusion:
        return "won-by-choice", {}
    if not won:
        before_the_end = scenes[-2].standing if len(scenes) > 1 else []
        if len(before_the_end) == 1 < len(last.board.heroes):
            return "last-to-go", {"hero": before_the_end[0].name}
        return "lost", {}
    bosses = [foe.name for scene in scenes for foe in scene.foes if foe.boss]
    blanks: Blanks = {"boss": bosses[-1] if bosses else "The owner"}
    fallen = [hero.name for hero in last.board.heroes if hero.down]
    if not fallen:
        return "all-stand", blanks
    if len(last.standing) == 1:
        return "one-stands", {"hero": last.standing[0].name}
    return "some-stand", blanks | {"fallen": _listed(fallen)}
