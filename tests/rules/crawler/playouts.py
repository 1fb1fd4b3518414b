"""Judging a move by playing on from it with seeded dice, and not by what the bot thinks of it."""

from attrs import evolve

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Choice, StepContext
from dungeon_tui.rules.crawler.bot import BOT
from dungeon_tui.rules.crawler.crawl.encounters import AnnounceBlows
from dungeon_tui.rules.crawler.crawl.party import ready_party
from dungeon_tui.rules.crawler.crawl.plain_moves import CarefulChoice
from dungeon_tui.rules.crawler.state import House
from dungeon_tui.rules.crawler.written.rounds import settle
from tests.bench import Walk
from tests.rules.crawler.parties import BOOK

HEATS, FINAL = 8, 48  # play-outs for every move, and then for the best few


def worn(potions=0, gold=0, torches=(5, 5, 5), **heroes):
    """The ready party. A hero who is named has that HP and that mana or adrenaline."""
    state = evolve(ready_party(BOOK, House()), potions=potions, gold=gold, torches=torches)
    for at, hero in enumerate(state.heroes):
        if hero.name in heroes:
            hp, points = heroes[hero.name]
            state = state.with_hero(at, hp=hp, **{BOOK.classes[hero.calling].power: points})
    return state


def last_stand(band, foes, round=1, acted="", forward="", **party):
    """A shipped band, at these HP, is all that is left to beat. Heroes who are not named are down.

    `acted` names the heroes who have had their turn this round, and `forward` those who stand in the front row.
    """
    state = worn(**dict.fromkeys(("Bram", "Oda", "Wren", "Ilse"), (0, 0)) | party)
    ordinary = {name: one for name, one in BOOK.bands.items() if not one.boss}
    state = state.with_heroes([at for at, one in enumerate(state.heroes) if one.name in forward], row="front")
    book = evolve(BOOK, bands=ordinary | {band: evolve(BOOK.bands[band], boss=True)})
    game = Walk("crawler", state, Role.BOSS, book).enter()
    context = StepContext(book, evolve(game.state, round=round))
    for at, hp in enumerate(foes):
        context.state = context.state.with_foe(at, hp=hp)
    settle(context)
    context.run_steps(AnnounceBlows(game.crawl.dungeon.rooms[1]))
    game.state = context.state.with_heroes([at for at, one in enumerate(state.heroes) if one.name in acted], acted=True)
    return game


def survives(state):
    return bool(state.standing)


def _play_out(walk, move, without, score, sample):
    """To the end of the first room that the party clears or dies in."""
    crawl, game, dice = (
        walk.crawl,
        CrawlState(walk.state, walk.progress, walk.steps),
        RandomStream(str(sample), "play-out"),
    )
    cornered = crawl.dungeon.rooms[1].role is Role.BOSS
    while True:
        game, _ = crawl.advance(game, move, dice.roll)
        choice = crawl.pending(game)
        if not isinstance(choice, Choice) or (game.progress.stage is Stage.FORK and len(game.progress.route) > 1):
            return score(game.state)
        if game.progress.stage is Stage.FORK and cornered:
            return 0  # running from the last fight wins nothing
        allowed = [action for action in choice.actions if action.counted_as != without]
        move = BOT.choose(crawl, game, CarefulChoice.among("", allowed, crawl.book, game.state), may_flee=not cornered)


def _best(walk, moves, without, score):
    """The mean score of the best of these moves, and its key."""

    def mean(move, samples):
        return sum(_play_out(walk, move, without, score, sample) for sample in samples) / len(samples)

    if len(moves) > 2:
        moves = sorted(moves, key=lambda move: -mean(move, range(HEATS)))[:2]
    return max((mean(move, range(HEATS, HEATS + FINAL)), move.key) for move in moves)


def lead(walk, option, score=survives):
    """How much better the option does than the best other move, when that is followed by play without it."""
    ways = [move for move in walk.asking.legal if move.counted_as == option]
    others = [move for move in walk.asking.legal if move.counted_as not in (option, "fight-on")]  # It repeats others.
    (own_score, move), (rival_score, rival) = _best(walk, ways, "", score), _best(walk, others, option, score)
    print(
        f"{move} scores {own_score:.2f}, and its best rival, {rival}, {rival_score:.2f}"
    )  # pytest shows it on failure
    return own_score - rival_score
