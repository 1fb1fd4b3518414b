"""Tokens that the game master gives and takes by hand."""

from attrs import evolve, frozen

from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.syntax.words import match, matches, unquoted
from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import with_minus
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.stories import gain_tokens, tokens_given
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry

LONGEST_TOKEN = 60
MOST_TOKENS = 100


@frozen
class GainTokens(Step):
    tokens: tuple[Token, ...]

    def run(self, context: StepContext) -> None:
        gain_tokens(context, self.tokens)


def known_tokens(dungeon: Dungeon) -> dict[str, Token]:
    """Those that the dungeon gives or asks for, by name."""
    choices = [choice for room in dungeon.rooms for choice in room.choices]
    names = [
        *(choice.needs for choice in choices if choice.needs),
        *(name for door in dungeon.passages for name in door.needs),
        *(name for room in dungeon.rooms for name in room.gives),
    ]
    given = (token for choice in choices for outcome in choice.outcomes for token in tokens_given(outcome))
    return {token.name: token for token in {one.name.casefold(): one for one in (*map(Token, names), *given)}.values()}


def change(position: Position, text: str) -> Command:
    """`+TEXT` or TEXT alone gives a token, and `-TEXT` takes one away."""
    sign = with_minus(text[0]) if with_minus(text[0]) in "+-" else ""
    typed = unquoted(text[len(sign) :].strip())
    if not typed:
        raise RefusedError("which token? token +TEXT gives one, and token -TEXT takes one away")
    return _take(position, typed) if sign == "-" else _give(position, typed)


def _meant(typed: str, names: list[str]) -> list[str]:
    """Tokens mostly start with an article, so `key` will do for `the brass key`."""
    return matches(typed, names) or [name for name in names if name.casefold().endswith(f" {typed.casefold()}")]


def _give(position: Position, typed: str) -> Command:
    known, carried = known_tokens(position.dungeon), position.snapshot.state.carried
    meant = _meant(typed, list(known))
    token = known[meant[0]] if len(meant) == 1 else Token(typed)
    if len(token.name) > LONGEST_TOKEN:
        raise RefusedError(f"a token has at most {LONGEST_TOKEN} characters")
    if carried.has_token(token.name):
        raise RefusedError(f"the party has {token.name} already")
    if len(carried.tokens) >= MOST_TOKENS:
        raise RefusedError(f"the party can be given at most {MOST_TOKENS} tokens")
    unknown = LogEntry("secret-token", f"No door or choice here asks for {token.name}.", Tone.FAINT)
    entries = () if token.name in known else (unknown,)
    return Command(reading=f"token +{token.name}", steps=(GainTokens((token,)),), entries=entries)


def _take(position: Position, typed: str) -> Command:
    state = position.snapshot.state
    held = [token.name for token in state.carried.tokens]
    if not held:
        raise RefusedError("the party has no tokens")
    meant = _meant(typed, held)
    name = meant[0] if len(meant) == 1 else match("token", typed, held)
    kept = tuple(token for token in state.carried.tokens if token.name != name)
    return Command(
        reading=f"token -{name}",
        steps=(ReplaceState(state.with_carried(evolve(state.carried, tokens=kept))),),
        entries=(LogEntry("token-lost", f"The party no longer has {name}."),),
    )
