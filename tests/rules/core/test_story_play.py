"""Playing the shipped stories under each ruleset."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve, frozen

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import start
from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, Choice, Roll, Step
from dungeon_tui.rules.core.stories import ChooseStory, StoryTold
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.bench import Walk

STORIES = content.atlas().stories


def walk_up_to(ruleset_info, role, tokens=(), **room):
    rules = ruleset_info.ruleset()
    party = rules.ready_party(content.book(ruleset_info), rules.house_type())
    return Walk(ruleset_info.id, party.with_carried(Carried(tokens=tokens)), role, **room)


def game_of(walk):
    return CrawlState(walk.state, walk.progress, walk.steps)


def set_game(walk, game):
    walk.state, walk.progress, walk.steps = game.state, game.progress, game.steps


def play(walk, answer, dice):
    """Answer with seeded dice, and take the plain way through any offers that follow."""
    game, events = walk.crawl.advance(game_of(walk), answer, dice.roll)
    while game.steps:
        game, more = walk.crawl.advance(game, walk.crawl.pending(game).default, dice.roll)
        events += more
    set_game(walk, game)
    return events


def inside(ruleset_info, choices, tokens=(), supplies=3, kin=""):
    """A ready party in a story room, given or relieved of some supplies."""
    walk = walk_up_to(ruleset_info, Role.STORY, tokens, choices=choices, kin=kin)
    play(walk, walk.option("door 1").action, RandomStream("door", "dice"))
    for _ in range(1 if supplies > 0 else 20):
        walk.do(JustThisStep(walk.ruleset.story_terms.step("supplies", supplies, 0, walk.crawl.dungeon.rooms[1])))
    return walk


@frozen
class JustThisStep(Action):
    step: Step

    def run(self, context):
        context.enqueue(self.step)


def ways(walk, index):
    return [one for one in walk.asking.actions if isinstance(one, ChooseStory) and one.index == index]


def endings(crawl, game, answer, chance=Fraction(1)):
    """For every face of every die up to the telling of the outcome: its chance, whether it passed, and the game."""
    game, events = crawl.advance(game, answer)
    if told := [event for event in events if isinstance(event, StoryTold)]:
        yield chance, told[0], game
    elif isinstance(asked := crawl.pending(game), Roll):
        throws = list(product(range(1, asked.dice.sides + 1), repeat=asked.dice.count))
        for faces in throws:
            yield from endings(crawl, game, faces, chance / len(throws))
    else:
        yield from endings(crawl, game, asked.default, chance)


def finish(walk, game, dice):
    while game.steps:
        asked = walk.crawl.pending(game)
        game, _ = walk.crawl.advance(game, dice.roll(asked.dice) if isinstance(asked, Roll) else asked.default)
    return game


def assert_befell(outcome, before, after):
    held = {token.name for token in before.state.carried.tokens}
    assert {token.name for token in after.state.carried.tokens} == (held - set(outcome.takes)) | set(outcome.gives)
    assert after.progress.scouted == outcome.scout
    if outcome.fight:
        assert after.state.foes  # They may be dead already, of spells that were cast unasked.
        assert (after.progress.stage, after.progress.relic_due) == (Stage.ROOM, outcome.relic)
    else:
        assert after.progress.stage is (Stage.RELIC if outcome.relic else Stage.FORK)


def test_every_choice_plays_with_the_odds_that_it_shows(shipped_ruleset_info):
    dice = RandomStream("stories", "dice")
    for story in STORIES.values():
        walk = inside(shipped_ruleset_info, story.choices, tuple(map(Token, story.tokens_needed)), kin=story.kin)
        for index, choice in enumerate(story.choices):
            action = ways(walk, index)[0]
            assert not walk.objection(action), choice.label
            ends = list(endings(walk.crawl, game_of(walk), action))
            passing = sum(chance for chance, told, _ in ends if told.passed)
            assert walk.odds(action).get("works", 1) == passing, choice.label
            games = {told: game for _, told, game in ends}
            assert {told.text for told in games} == {outcome.text for outcome in choice.outcomes}
            for told, game in games.items():
                assert_befell(
                    choice.success if told.passed else choice.failure, game_of(walk), finish(walk, game, dice)
                )


@pytest.mark.parametrize("test", ["body", "wits", "charm"])
def test_every_way_to_throw_a_test_has_the_odds_that_the_menu_and_the_bot_are_given(shipped_ruleset_info, test):
    choice = StoryChoice(label="Try", test=test, success=StoryOutcome(), failure=StoryOutcome())
    walk = inside(shipped_ruleset_info, (choice,))
    for action in ways(walk, 0):
        passing = sum(chance for chance, told, _ in endings(walk.crawl, game_of(walk), action) if told.passed)
        assert walk.odds(action)["works"] == passing
        assert action.test.chance(walk.book, walk.state) == pytest.approx(passing)


def test_harm_and_supplies_change_the_party_and_healing_mends_harm(shipped_ruleset_info):
    def after(*outcomes):
        walk = inside(shipped_ruleset_info, (StoryChoice(label="Wait", success=StoryOutcome()),))
        for what, size in outcomes:
            step = walk.ruleset.story_terms.step(what, size, 0, walk.crawl.dungeon.rooms[1])
            play(walk, JustThisStep(step), RandomStream("harm", "dice"))
        board = walk.crawl.board(game_of(walk))
        return board.party, board.supplies

    party, supplies = after()
    assert after(("harm", 1))[0] != party
    assert after(("harm", 1), ("heal", 3))[0] != after(("harm", 1))[0]
    assert after(("supplies", -1))[1] != supplies


def test_a_token_opens_its_choice_and_is_spent(shipped_ruleset_info):
    choices = STORIES["ivory-cabinet"].choices
    without = inside(shipped_ruleset_info, choices)
    assert without.objection(ways(without, 0)[0]) == "needs the bone key"
    walk = inside(shipped_ruleset_info, choices, (Token("The Bone Key"),))
    assert walk.asking.default.index == 0
    walk.take("story 0")
    assert (walk.progress.stage, walk.state.carried.tokens) == (Stage.RELIC, ())


def test_enter_does_not_rouse_the_boss_or_start_a_fight_if_there_is_a_quieter_choice(shipped_ruleset_info):
    outcomes = StoryOutcome(fight=1), StoryOutcome(gives=("a bad name",), boss="roused"), StoryOutcome(supplies=-1)
    choices = tuple(StoryChoice(label=str(index), success=outcome) for index, outcome in enumerate(outcomes))
    assert inside(shipped_ruleset_info, choices).asking.default.index == 2


def test_enter_takes_a_chance_of_a_fall_before_a_sure_one():
    walk = inside(find_ruleset("five-minute"), STORIES["ferry"].choices)
    assert walk.asking.default.choice.label == "Jump, by way of the boat"


@pytest.mark.parametrize(("scouted", "promise"), [(False, "a relic, the map"), (True, "a relic")])
def test_a_story_offers_the_map_only_to_a_party_without_it(shipped_ruleset_info, scouted, promise):
    walk = inside(shipped_ruleset_info, (StoryChoice(label="Ask", success=StoryOutcome(relic=True, scout=True)),))
    walk.progress = evolve(walk.progress, scouted=scouted)
    assert walk.asking.default.caption(walk.crawl.book, walk.state).note == promise


def test_a_party_that_can_pay_for_nothing_pays_what_it_can_but_still_needs_its_tokens(shipped_ruleset_info):
    locked = StoryChoice(label="Unlock", needs="the bone key", success=StoryOutcome(relic=True))
    dear = StoryChoice(label="Pay", success=StoryOutcome(supplies=-3))
    free = StoryChoice(label="Wait", success=StoryOutcome())
    walk = inside(shipped_ruleset_info, (locked, dear, free), supplies=-3)
    assert [action.index for action in walk.asking.legal if isinstance(action, ChooseStory)] == [2]
    walk = inside(shipped_ruleset_info, (locked, dear), supplies=-3)
    assert [action.index for action in walk.asking.legal if isinstance(action, ChooseStory)] == [1]


def test_each_change_to_the_boss_tells_in_its_fight_and_in_no_other(shipped_ruleset_info):
    def fight(role, *tokens):
        walk, dice = walk_up_to(shipped_ruleset_info, role, tokens, danger=3), RandomStream("boss", "dice")
        play(walk, walk.option("door 1").action, dice)
        boards = []
        while isinstance(walk.asking, Choice) and walk.state.round in (1, 2, 3):
            boards.append((walk.crawl.board(game_of(walk)), dice.position))
            play(walk, walk.asking.default, dice)
        return boards

    boss, other = fight(Role.BOSS), fight(Role.FIGHT)
    assert boss
    assert other
    for change in ("wounded", "exposed", "slowed", "roused"):
        assert fight(Role.BOSS, Token("a doll", change)) != boss, change
        assert fight(Role.FIGHT, Token("a doll", change)) == other, change


def test_a_story_s_fight_can_be_fled_and_is_the_same_fight_with_the_same_relic_afterwards(shipped_ruleset_info):
    story = STORIES["ivory-cabinet"]
    walk = inside(shipped_ruleset_info, story.choices, kin=story.kin)
    told = game_of(walk)
    for seed in range(30):
        set_game(walk, told)
        dice = RandomStream(str(seed), "dice")
        play(walk, ways(walk, 1)[0], dice)
        foes = [foe.name for foe in walk.state.foes]
        while walk.progress.stage is Stage.ROOM and isinstance(walk.asking, Choice):
            running = [action for action in walk.asking.legal if action.verb == "flee"]
            play(walk, (running or [walk.asking.default])[0], dice)
        if walk.progress.fled:
            break
    assert (walk.progress.stage, walk.progress.fled, walk.progress.relic_due) == (Stage.FORK, (1,), False)
    play(walk, walk.option("door 1").action, dice)
    assert [foe.name for foe in walk.state.foes] == foes
    assert not ways(walk, 1)
    assert walk.progress.relic_due


def test_a_save_resumes_at_every_point_of_a_story(shipped_ruleset_info):
    bot = shipped_ruleset_info.bot()
    early = next(seed for seed in "abcdefgh" if dungeon_for_seed(content.atlas(), seed).rooms[4].story)
    session = start.new_crawl(shipped_ruleset_info, early, quick=True, saves_later=True)
    while not session.in_story:
        session.choose(bot.choose(session.crawl, session.game, session.pending))
    session.saves_later = False
    session.switch_dice()
    tested = [action for action in session.pending.legal if isinstance(action, ChooseStory) and action.test]
    for action in (tested[0], None, None):
        session.choose(action or session.pending.default)
        resumed = resume.load(session.file.path)
        assert (resumed.game, resumed.journal, resumed.room) == (session.game, session.journal, session.room)
        if action:
            assert resumed.in_story
            assert resumed.roll


def test_a_save_keeps_its_tokens(shipped_ruleset_info):
    session = start.new_crawl(shipped_ruleset_info, "tale", quick=True)
    tokens = Token("the dog"), Token("its lullaby", "slowed")
    session.game = evolve(session.game, state=session.game.state.with_carried(Carried(tokens=tokens)))
    while session.decisions < 1 or session.game.steps:
        session.choose(session.pending.default)
    assert resume.load(session.file.path).game.state.carried.tokens == tokens
