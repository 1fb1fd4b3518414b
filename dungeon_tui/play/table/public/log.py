"""The players' log. An entry is left out unless content/*/players.toml says how to show it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from string import Template

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import faces_text
from dungeon_tui.play.players.view import Line, Part
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.public_log import PublicLog, Rewording, public_logs

_WITH_A_SUBJECT = Part.JOINED, Part.MET, Part.DEED, Part.BLOW, Part.SLAIN, Part.FELL, Part.ROSE


@frozen(kw_only=True)
class Rule:
    """How the entries of one cue are shown."""

    wording: str  # the prose's, if it has one
    rewordings: tuple[Rewording, ...]
    shows_working: bool
    is_blow: bool
    is_amount: bool
    part: Part


@cache
def log_rules(ruleset_info: RulesetInfo) -> dict[str, Rule]:
    shared, own = public_logs(ruleset_info)
    kept = {cue: rule for cue, rule in _rules(ruleset_info, shared).items() if cue not in own.never}
    return kept | _rules(ruleset_info, own)


def _rules(ruleset_info: RulesetInfo, listed: PublicLog) -> dict[str, Rule]:
    prose = content.prose(ruleset_info)
    parts = {cue: Part(part) for part, cues in listed.story.items() for cue in cues}
    return {
        cue: Rule(
            wording=prose[cue].says if cue in prose else "",
            rewordings=listed.reworded.get(cue, ()),
            shows_working=cue in listed.whole,
            is_blow=cue in listed.blows,
            is_amount=cue in listed.amounts,
            part=parts.get(cue, Part.NONE),
        )
        for cue in (*listed.whole, *listed.faces, *listed.older, *listed.reworded)
    }


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    """Each blank takes as little as it can, so an early one never holds what a later one should."""
    return re.compile(re.sub(r"\\\$([a-z_]+)", r"(?P<\1>.*?)", re.escape(wording)), re.DOTALL)


def _blanks(wording: str, text: str) -> dict[str, str] | None:
    found = _pattern(wording).fullmatch(text)
    return found.groupdict() if found else None


def _shown(rule: Rule, entry: LogEntry) -> tuple[Line, str] | None:
    """The entry as a line of its own, and what it would add to a blow's line instead."""
    line = Line(entry.text, entry.tone, entry.dice, entry.working if rule.shows_working else "", rule.part)
    if not rule.rewordings:
        blanks = _blanks(rule.wording, entry.text) if rule.part in _WITH_A_SUBJECT else None
        return evolve(line, about=next(iter(blanks.values()))) if blanks else line, ""
    for rewording in rule.rewordings:
        if (blanks := _blanks(rewording.of or rule.wording, entry.text)) is not None:
            if not rewording.says:
                return None
            says, adds = (Template(words).substitute(blanks) for words in (rewording.says, rewording.adds))
            part = Part(rewording.part) or rule.part
            about = next(iter(blanks.values())) if part in _WITH_A_SUBJECT else ""
            return evolve(line, text=says, part=part, about=about), adds
    return None


def public_lines(rules: Mapping[str, Rule], entries: Iterable[LogEntry]) -> tuple[Line, ...]:
    """What the players see of one action. A blow, its damage and its wound make one line: `Bram hits Grok for 7.`"""
    lines: list[Line] = []
    in_a_blow = False
    for entry in entries:
        if entry.cue not in rules or not (shown := _shown(rule := rules[entry.cue], entry)):
            continue
        line, adds = shown
        if in_a_blow and rule.is_amount:
            amount = f"{line.text.lower()} {faces_text(line.dice)}" if line.dice else ""
            lines[-1] = evolve(lines[-1], working=joined(", ", lines[-1].working, amount))
        elif in_a_blow and adds:
            lines[-1] = evolve(lines[-1], text=f"{lines[-1].text.removesuffix('.')} {adds}", tone=line.tone)
            in_a_blow = False
        else:
            lines.append(line if lines else evolve(line, first=True))
            in_a_blow = rule.is_blow
    return tuple(lines)
