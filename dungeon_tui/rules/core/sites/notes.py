"""What can be read safely from a site's title, story and notes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import DEFAULT_LOOK, RoomKind
from dungeon_tui.rules.core.sites.site import Site
from dungeon_tui.rules.core.sites.words import SiteWords, Topic, mentions


class Reading(NamedTuple):
    """An area's note, as read."""

    seen: str  # what a party sees of it on coming in
    cues: frozenset[str]
    topic: Topic | None

    @property
    def is_hidden(self) -> bool:
        return "hidden" in self.cues

    @property
    def suggests(self) -> RoomKind | None:
        return self.topic.suggests if self.topic and not self.is_hidden else None

    @property
    def promises_treasure(self) -> bool:
        return not self.is_hidden and (self.suggests == "cache" or not self.cues.isdisjoint(("treasure", "marvel")))


def read_note(note: str, words: SiteWords) -> Reading:
    if not note:
        return Reading("", frozenset(), None)
    lower = note.casefold()
    cues = frozenset(cue for cue, signs in words.cues.items() if mentions(lower, signs))
    topic = next((topic for topic in words.topics if mentions(lower, topic.words)), None)
    sentences = re.split(r"(?<=[.!?]) ", note)
    return Reading(" ".join(filter(None, (_seen(sentence, words) for sentence in sentences))), cues, topic)


def _seen(sentence: str, words: SiteWords) -> str:
    """Neither what lies hidden can be seen, nor what a thing would do if it were tried."""
    if mentions(sentence.casefold(), words.cues["hidden"]):
        return ""
    thing, _, effect = sentence.partition(", ")
    if mentions(effect.casefold(), words.cues["trick"]):
        return f"{thing}."
    return f"{sentence}." if sentence[-1:].isalnum() else sentence


def look_of(site: Site) -> str:
    return _first_mentioned(site.title.casefold(), site.words.looks) or DEFAULT_LOOK


def kin_of(site: Site) -> str:
    """Who lives there now, if the story says. Capitals are kept, since the Rat King need not have been a rat."""
    return _first_mentioned(site.story, site.words.kins)


def _first_mentioned(text: str, words_by_name: Mapping[str, tuple[str, ...]]) -> str:
    return next((name for name, words in words_by_name.items() if mentions(text, words)), "")
