"""Favourite parties, as the builder keeps them and as people then edit, rename and pass them on."""

import random
import tomllib

import pytest
import tomli_w

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.again import play_again
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import favourites, save_files
from tests.bench import CRAWLER, FIVE_MINUTE, play_until, unsaved


def kept(ruleset_info, name="Odd"):
    start.keep_party(unsaved(ruleset_info, "a", quick=False), name)
    return favourites.find(ruleset_info, name).path


def edit(path, change):
    data = tomllib.loads(path.read_text("utf-8"))
    change(data)
    path.write_text(tomli_w.dumps(data), encoding="utf-8")


def set_out(ruleset_info, name="Odd", house=(), **more):
    return start.new_crawl(ruleset_info, "b", house, quick=False, party=name, **more)


def test_a_favourite_party_sets_out_just_as_it_was_built(shipped_ruleset_info):
    builder = unsaved(shipped_ruleset_info, "a", quick=False)
    builder.choose(next(one for one in builder.pending.legal if one.verb == "dismiss"))
    builder.choose(next(one for one in builder.pending.legal if isinstance(one, Rename)).with_text("Zoë [/"))
    start.keep_party(builder, "The Few")
    session = start.new_crawl(shipped_ruleset_info, "b", quick=False, party=" the FEW ")
    assert (session.game.state, session.stage) == (builder.game.state, Stage.FORK)
    session.close()
    assert play_again(play_until(resume.resume(), lambda _: False), None).game.state == builder.game.state
    with pytest.raises(RefusedError, match="already"):
        start.keep_party(unsaved(shipped_ruleset_info, "a", quick=False), "THE FEW")
    with pytest.raises(RefusedError, match=r"did you mean The Few\?"):
        start.new_crawl(shipped_ruleset_info, quick=False, party="the fwe")


def test_a_favourite_of_a_class_that_is_not_there_is_refused(home):
    start.keep_party(unsaved(FIVE_MINUTE, "a", quick=False), "Odd")
    (path,) = (home / "favourites").iterdir()
    path.write_text(path.read_text("utf-8").replace('"thief"', '"jester"'), encoding="utf-8")
    with pytest.raises(RefusedError, match="has no 'jester'"):
        start.new_crawl(FIVE_MINUTE, quick=True, party="Odd")


def test_whatever_the_builder_makes_can_be_kept_and_taken_out(ruleset_info):
    builder, whims = unsaved(ruleset_info, "a", quick=False), random.Random(1)
    for turn in range(40):
        builder.choose(whims.choice([one for one in builder.pending.legal if one.verb != "change-stage"]))
        if turn % 8 == 7 and not start.why_not_keep_party(builder):
            start.keep_party(builder, str(turn))
            assert (
                set_out(ruleset_info, str(turn)).board.heroes
                == play_until(Session(builder.crawl, builder.saved()), lambda one: one.stage is Stage.FORK).board.heroes
            )
    assert favourites.list_all(ruleset_info)[0]


def test_gold_from_the_builder_comes_on_top_of_the_purse_at_any_difficulty():
    easy, hard = (content.book(CRAWLER, level) for level in ("easy", "hard"))
    builder = start.new_crawl(CRAWLER, "a", quick=False, content_set=ContentSet("easy"))
    builder.choose(next(one for one in builder.pending.legal if one.verb == "pick-weapon" and not one.weapon))
    start.keep_party(builder, "Odd")
    assert easy.party.gold != hard.party.gold
    usual = start.new_crawl(CRAWLER, "a", quick=True, content_set=ContentSet("hard")).game.state
    state = set_out(CRAWLER, content_set=ContentSet("hard")).game.state
    assert (state.gold, state.torches) == (usual.gold + hard.basics.gold_per_pick, hard.party.torches)


def test_house_rules_are_the_crawl_s_and_never_the_favourite_s():
    start.keep_party(unsaved(FIVE_MINUTE, "a", quick=False, house=["turn-undead=once-a-room"]), "Odd")
    assert set_out(FIVE_MINUTE, house=["spells-per-round=any"]).house_flags == ["spells-per-round=any"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda party: party.update(heroes=[], order=[]), "heroes, and this has 0"),
        (lambda party: party.pop("heroes"), "the key heroes is missing"),
        (lambda party: party.update(heroes=party["heroes"] * 2), "a party has 1 to"),
        (lambda party: party["heroes"][0].update(name=" "), "at least one letter"),
        (lambda party: party["heroes"][0].update(name=party["heroes"][1]["name"].upper()), "there is already"),
        (lambda party: party["heroes"][0].update(nmae="Al"), "did you mean name?"),
        (lambda party: party.update(house={}), "unknown key 'house'"),
    ],
)
def test_an_edited_favourite_that_cannot_set_out_is_named_with_the_cause(shipped_ruleset_info, change, cause):
    edit(path := kept(shipped_ruleset_info), lambda data: change(data["party"]))
    with pytest.raises(RefusedError) as refusal:
        set_out(shipped_ruleset_info)
    assert (str(path) in str(refusal.value), cause in str(refusal.value), save_files.recent()) == (True, True, [])


@pytest.mark.parametrize("order", [[0, 0, 1, 2], [0, 1], [0, 1, 2, 9], [-1, 0, 1, 2], [1, 2, 3, 4]])
def test_an_order_has_each_hero_once(order):
    edit(kept(FIVE_MINUTE), lambda data: data["party"].update(order=order))
    with pytest.raises(RefusedError, match="each of 0, 1, 2, 3 once"):
        set_out(FIVE_MINUTE)


@pytest.mark.parametrize(("field", "value", "cause"), [("hp", 0, "full strength"), ("fight", -1, "runs from 0")])
def test_a_hero_must_be_fit_to_set_out(field, value, cause):
    edit(kept(FIVE_MINUTE), lambda data: data["party"]["heroes"][0].update({field: value}))
    with pytest.raises(RefusedError, match=cause):
        set_out(FIVE_MINUTE)


def test_a_favourite_goes_by_the_name_inside_its_file(ruleset_info):
    edit(path := kept(ruleset_info), lambda data: data.update(name="Even"))
    before = path.read_bytes()
    kept(ruleset_info, "Odd")
    assert path.read_bytes() == before
    path.rename(path.with_name("from a friend.toml"))
    assert set_out(ruleset_info, "even").stage is Stage.FORK
    favourites.remove(favourites.find(ruleset_info, "Even"))
    assert [one.name for one in favourites.list_all(ruleset_info)[0]] == ["Odd"]
