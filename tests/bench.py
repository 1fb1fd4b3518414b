"""Ways to drive the rules with chosen dice."""

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.play.common.narration import dice_line, narrate
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.house_rules import read_house
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import Action, Roll, StepContext
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user.crawl_format import Checkpoint, SavedCrawl

SHIPPED_RULESETS = FIVE_MINUTE, MMM, CRAWLER = tuple(
    map(registry.find_ruleset, ("five-minute", "might-mind-music", "crawler"))
)


class Bench:
    """A ruleset's fight with no dungeon around it: `bench.do(Melee(0, 0), 5)`."""

    def __init__(self, ruleset_id, state, book=None):
        self.ruleset_info = registry.find_ruleset(ruleset_id)
        self.ruleset = self.ruleset_info.ruleset()
        self.book = book or content.book(self.ruleset_info)
        self.state, self.steps, self.events = state, (), []

    @property
    def asking(self):
        return StepContext(self.book, self.state, self.steps).asking()

    def do(self, step, *faces):
        """Take an action or run a step, and throw exactly these faces. It may stop at an offer, but not at a roll."""
        self.events = []
        self._give(step)
        faces = list(faces)
        while isinstance(asked := self.asking, Roll):
            assert len(faces) >= asked.dice.count, f"no faces left for {asked.purpose} ({asked.dice})"
            self._give(tuple(faces[: asked.dice.count]))
            del faces[: asked.dice.count]
        assert not faces, f"the rules did not ask for {faces}"
        return self

    def objection(self, action):
        return action.objection(self.book, self.state)

    def odds(self, action):
        """The chances that its caption shows, by label."""
        stakes = action.caption(self.book, self.state).stakes
        chances = Odds(self.ruleset, StepContext(self.book, self.state, self.steps), action, stakes).chances()
        return {stake.label: chance for stake, chance in zip(stakes, chances, strict=True)}

    @property
    def log(self):
        """The last action, in full, as `why` gives it."""
        journal = narrate(self.events, content.prose(self.ruleset_info))
        return [f"{entry.text} {dice_line(entry)}".strip() for entry in journal]

    def _give(self, answer):
        context = StepContext(self.book, self.state, self.steps)
        if isinstance(answer, tuple | Action):
            context.answer(answer)
        else:
            context.run_steps(answer)
        if not context.steps:
            self.ruleset.settle(context)
        self.state, self.steps = context.state, context.steps
        self.events += context.events


class Walk(Bench):
    """A crawl standing before one chosen room, with a fight beside it and the boss beyond both."""

    def __init__(self, ruleset_id, state, role, book=None, **room):
        super().__init__(ruleset_id, state, book)

        def made(number, role, depth, exits, **more):
            return Room(id=number, role=role, depth=depth, lane=number % 2, exits=exits, name=role, text="", **more)

        rooms = (
            made(0, Role.ENTRANCE, 0, (1, 2)),
            made(1, role, 1, () if role is Role.BOSS else (3,), **room),
            made(2, Role.FIGHT, 1, (3,)),
            made(3, Role.BOSS, 2, (), danger=3),
        )
        self.crawl = Crawl(self.ruleset, self.book, Dungeon("crypt", "A test", rooms))
        self.progress = Progress(Stage.FORK)

    @property
    def asking(self):
        return self.crawl.pending(CrawlState(self.state, self.progress, self.steps))

    @property
    def options(self):
        return {option.action.key: option for option in self.asking.options}

    def option(self, key):
        """The first option whose key starts with these words."""
        found = (option for known, option in self.options.items() if f"{known} ".startswith(f"{key} "))
        return next(found, None)

    def take(self, key, *faces):
        assert self.option(key), f"no {key!r} among {list(self.options)}"
        return self.do(self.option(key).action, *faces)

    def enter(self, *faces):
        return self.take("door 1", *faces)

    def session(self):
        """From here on, with seeded dice. The first two d6 are a 4 and a 5."""
        here = Checkpoint(progress=self.progress, state=self.state)
        return Session(
            self.crawl, SavedCrawl(ruleset=self.ruleset_info.id, seed="a", edition="test", checkpoints=(here,))
        )

    def _give(self, answer):
        game, events = self.crawl.advance(CrawlState(self.state, self.progress, self.steps), answer)
        self.state, self.progress, self.steps = game.state, game.progress, game.steps
        self.events += events


def unsaved(ruleset_info, seed, *, quick=True, house=()):
    rules = read_house(ruleset_info.ruleset().house_type, house)
    return start.unsaved_crawl(ruleset_info, start.read_seed(str(seed)), SHIPPED, rules, quick=quick)


def play_until(session, done):
    """Take the plain move until `done(session)`, or the ending."""
    while not session.over and not done(session):
        session.choose(session.pending.default)
    return session
