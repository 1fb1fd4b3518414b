"""What a pack can do, and what `check` says of one that cannot be played."""

import re
from pathlib import Path

import pytest

from dungeon_tui.cli import main
from dungeon_tui.cli.check import check
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.crawl import start
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files.serialization import fields_by_key
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.packs.loading import add_packs, load_pack
from tests.bench import CRAWLER, FIVE_MINUTE, MMM, play_until
from tests.seats import BRAM, GROK, ILSE, say, sheet
from tests.storage.packing import faults, spelt_out, stocked, written

IMP = '[crawler.foes.imp]\nlike = "goblin"\nname = "Imp"\nhp = 3\n'
ROOM = '[[dungeon.themes.crypt.places]]\nrole = "camp"\nname = "The Nook"\ntext = "Dry."\ndoor = "The wee door"\n'


def first_fight_with(ruleset_info, content_set, name):
    """By pressing Enter alone."""

    def met(session):
        return any(card.name.startswith(name) for row in session.board.foes for card in row.cards)

    house = ruleset_info.ruleset().house_type()
    crawls = (start.unsaved_crawl(ruleset_info, str(seed), content_set, house, quick=True) for seed in range(60))
    return next(session for session in crawls if met(play_until(session, met)))


def test_a_pack_changes_what_it_names_and_nothing_else():
    content_set, expected = stocked("[crawler.foes.goblin]\nhp = 99"), spelt_out(SHIPPED.book(CRAWLER))
    expected["foes"]["goblin"]["hp"] = 99
    assert spelt_out(content_set.book(CRAWLER)) == expected
    assert (content_set.atlas, content_set.book(MMM)) == (SHIPPED.atlas, SHIPPED.book(MMM))


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_the_shipped_content_is_itself_a_sound_pack(ruleset_info, difficulty):
    book = ContentSet(difficulty).book(ruleset_info)
    assert stocked({ruleset_info.id: spelt_out(book)}).book(ruleset_info) == book
    assert list(ruleset_info.pack_checks().problems(book, SHIPPED.atlas)) == []


def test_the_shipped_atlas_is_itself_a_sound_pack():
    assert stocked({"dungeon": spelt_out(SHIPPED.atlas)}).atlas == SHIPPED.atlas
    assert list(atlas_checks.PACK_CHECKS.problems(SHIPPED.atlas, SHIPPED.atlas)) == []


def test_every_limit_is_for_a_real_key(ruleset_info):
    for checks in (ruleset_info.pack_checks(), atlas_checks.PACK_CHECKS):
        assert [key for kind, keys in checks.limits.items() for key in keys if key not in fields_by_key(kind)] == []


@pytest.mark.parametrize(
    ("ruleset_info", "keys"),
    [
        (FIVE_MINUTE, 'like = "goblin-band"'),
        (FIVE_MINUTE, "defense = 0\nsave = 2\nhp = 1"),
        (MMM, 'like = "cutpurse"'),
        (MMM, "do = 1\nstates = 2"),
        (CRAWLER, 'like = "goblin"'),
        (CRAWLER, 'hp = 7\ndexterity = 7\nhit = 0\ndamage = "d4"'),
    ],
)
def test_a_monster_of_a_few_lines_turns_up_in_crawls(ruleset_info, keys):
    content_set = stocked(f'[{ruleset_info.id}.foes.imp]\nname = "Imp"\n{keys}')
    assert "imp" in {foe.kind for foe in first_fight_with(ruleset_info, content_set, "Imp").game.state.foes}


def test_a_class_like_another_may_use_what_that_one_may():
    book = stocked('[crawler.classes.knight]\nlike = "paladin"\nname = "Knight"').book(CRAWLER)
    for shelf in (book.weapons, book.armours, book.specials, book.spells):
        assert all(("knight" in one.classes) == ("paladin" in one.classes) for one in shelf.values())


@pytest.mark.parametrize("how", ["like", "works_as"])
def test_an_added_spell_is_cast_with_its_own_numbers(how):
    content_set = stocked(
        f'[crawler.spells.frost]\n{how} = "Burning Hands"\nname = "Frost"\nclasses = ["mage"]\ncost = 1\ndice = "d4"'
    )
    table = open_table(CRAWLER, typed_dice=True, content_set=content_set)
    say(table, ILSE, GROK, "Ilse cast frost: 3")
    assert (sheet(table, "Ilse")["mana"], sheet(table, "Grok")["hp"]) == (15 - 1, 30 - 3)


def test_a_list_is_replaced_or_added_to():
    assert stocked('[crawler.weapons.longbow]\nclasses = ["ranger", "mage"]').book(CRAWLER) == stocked(
        '[crawler.weapons.longbow]\nmore_classes = ["mage", "ranger"]'
    ).book(CRAWLER)


def test_rooms_are_added_and_changed_without_restating_the_others():
    first, *others = SHIPPED.atlas.themes["crypt"].places
    atlas = stocked(f'{ROOM}[[dungeon.themes.crypt.places]]\nname = "{first.name.upper()}"\ntext = "Wet."').atlas
    changed, *kept, added = atlas.themes["crypt"].places
    assert (changed.name, changed.role, changed.text, kept) == (first.name, first.role, "Wet.", others)
    assert any(
        room.name == added.name == "The Nook" for seed in range(99) for room in dungeon_for_seed(atlas, seed).rooms
    )


@pytest.mark.parametrize(("more", "look"), [("", "mine"), ('look = "Vault"', "vault")])
def test_a_new_theme_is_drawn_with_a_borrowed_look(more, look):
    atlas = stocked(f'[dungeon.themes.pit]\nlike = "mine"\nname = "The Pit"\n{more}').atlas
    dungeons = [dungeon_for_seed(atlas, seed) for seed in range(40)]
    assert {dungeon.theme for dungeon in dungeons if dungeon.name == "The Pit"} == {look}


def test_later_packs_win_and_may_use_what_earlier_ones_add():
    packs = [written(IMP, "a.toml"), written("[crawler.foes.imp]\nhp = 4", "b.toml")]
    imp = add_packs(SHIPPED, packs).book(CRAWLER).foes["imp"]
    assert (imp.name, imp.hp) == ("Imp", 4)


def test_the_command_line_wins_over_a_pack_s_switches():
    pack = [written('[crawler.house]\nfog = "round"\nzero-hp = "dead"\nresistance-cost = 2')]
    crawl = start.new_crawl(CRAWLER, "a", ["fog=room"], quick=True, content_set=add_packs(SHIPPED, pack))
    table = open_table(CRAWLER, None, ["fog=room"], content_set=add_packs(SHIPPED, pack))
    compared = read_comparison("a", ["fog=room"], pack), read_comparison("a", ["fog=room"]).with_packs(pack)
    for house in (
        crawl.game.state.house,
        table.snapshot.state.house,
        *(comparison.houses[CRAWLER] for comparison in compared),
    ):
        assert (house.fog, house.zero_hp, house.resistance_cost) == ("room", "dead", 2)


def test_a_folder_is_one_pack_and_a_problem_names_its_own_file():
    written('[crawler.bands.imps]\nkin = "folk"\ndanger = 1\nfoes = ["imp"]', "mine/a.toml")
    written(IMP, "mine/B.TOML")
    written(IMP, "mine/c.toml")
    Path("mine/._a.toml").write_bytes(b"\xff")
    assert add_packs(SHIPPED, [Path("mine")]).book(CRAWLER).bands["imps"].foes == ("imp",)
    written(
        '[crawler.bands.imps]\nreinforcements = ["rat", "rat", "rat"]\nmore_foes = ["imp", "bat", "rat"]', "mine/d.toml"
    )
    assert load_pack(Path("mine"), SHIPPED).faults == [
        f"{Path('mine/d.toml')}: crawler.bands.imps: holds at most 5 foes, reinforcements included"
    ]


def reopened(*packs):
    return open_table(None, "friday", content_set=add_packs(SHIPPED, packs))


def test_a_pack_is_laid_over_an_existing_table_and_stays():
    table = open_table(CRAWLER, "friday")
    say(table, BRAM, "set Bram hp=4")
    table.close()
    reopened(written(IMP)).close()
    reopened(written('[crawler.house]\nfog = "round"\n[crawler.foes.rat]\nhp = 77')).close()
    table = reopened()
    say(table, "foe imp", "foe rat")
    assert [sheet(table, name)["hp"] for name in ("Bram", "imp", "rat")] == [4, 3, 77]
    assert table.snapshot.state.house.fog == "round"
    assert sum("The book is changed by pack.toml" in entry.text for entry in table.recent) == 2


def test_a_table_opens_as_it_was_with_the_same_pack_and_refuses_one_that_it_cannot_take():
    pack = written(f'{IMP}[crawler.rooms]\nmore_hidden = [{{ name = "a coin", gold = 1 }}]', "imp.toml")
    table = open_table(CRAWLER, "friday", typed_dice=True, content_set=add_packs(SHIPPED, [pack]))
    say(table, BRAM, "foe imp", "Bram attack")
    table.close()
    (again := reopened(pack)).close()
    assert again.text() == table.text()
    with pytest.raises(RefusedError, match="an action is waiting"):
        reopened(written("[crawler.foes.rat]\nhp = 77"))
    with pytest.raises(RefusedError, match="plays crawler, and no pack given has anything for that"):
        reopened(written("[mmm.wax]\nfull = 9"))


MISTAKES = [
    ("[crawlr.party]\ngold = 1", "crawlr: unknown section 'crawlr'; did you mean crawler?"),
    ("[weapons.club]", "weapons: belongs under a ruleset, as in [crawler.weapons]"),
    ("[themes.bog]", "themes: belongs under dungeon, as in [dungeon.themes]"),
    ("[crawler.foe.rat]\nhp = 1", "crawler.foe: unknown key; did you mean foes?"),
    ("[crawler.foes.rat]\nhpp = 1", "crawler.foes.rat.hpp: unknown key; did you mean hp?"),
    ("[crawler.foes.gobiln]\nhp = 1", "hit, damage; it is new, so did you mean goblin?"),
    ('[crawler.foes.imp]\nlike = "ogr"', "crawler.foes.imp.like: unknown value 'ogr'; did you mean ogre?"),
    ('[crawler.foes.bat]\nhp = "9"', 'crawler.foes.bat.hp: expected a whole number, not "9"'),
    ("[crawler.foes.wolf]\nhp = 0", "crawler.foes.wolf.hp: runs from 1 to 999"),
    ("[crawler.foes.lich]\nhp = 1\nHP = 2", "crawler.foes.lich.HP: given twice, as 'hp' and 'HP'"),
    ("[crawler.foes.mite]\nundead = 1", "crawler.foes.mite.undead: expected true or false, not 1"),
    ('[crawler.foes.ogre]\ndamage = "2x6"', 'ogre.damage: expected dice such as "d6" or "2d4+2", not "2x6"'),
    ('[crawler.foes.golem]\ndamage = "999d999"', "golem.damage: has 999 dice, and the limit is 20"),
    ('[crawler.foes.ghoul]\ndamage = "d4-3"', "ghoul.damage: d4-3 totals -2 to 1, and must keep within 0 to"),
    ('[crawler.foes.sentry]\nart = "gobln"', "sentry.art: unknown sprite 'gobln'; did you mean goblin?"),
    ('[crawler.foes.warden]\nrow = "bak"', "warden.row: unknown value 'bak'; did you mean back?"),
    ('[crawler.foes.wraith]\nname = " \\u001b "', "crawler.foes.wraith.name: cannot be empty"),
    ('[crawler.foes."a=b"]', "crawler.foes.a=b: an id is a word or two"),
    ('[crawler.bands.b]\nkin = "folk"\ndanger = 1\nfoes = ["wolff"]', "foes[1]: unknown foe 'wolff'; did you mean"),
    ('[crawler.classes.mage.ready]\narmour = "heavy"', 'heavy is not for this class; give it more_classes = ["mage"]'),
    ('[crawler.spells.zap]\nname = "Zap"\nclasses = ["mage"]', "crawler.spells.zap: lacks works_as; choose from turn-"),
    ('[crawler.bands.patrol]\nlairs = ["The Osuary"]', "unknown room name 'The Osuary'; did you mean The Ossuary?"),
    ('[crawler.spells.magic-missile]\ndice = "2d10"', "magic-missile.dice: a missile does 12 at most"),
    ("[crawler.specials.persevere]\ncost = 0", "persevere.cost: must be at least 1"),
    ("[crawler.rooms]\nprizes = []", "crawler.rooms.prizes: needs at least 1, and has 0"),
    ('[crawler.house]\nfog = "rond"', "crawler.house.fog: unknown value 'rond'; did you mean round?"),
    ('[mmm.house]\nbackfir = "rung"', "might-mind-music.house.backfir: unknown key; did you mean backfire?"),
    ('[mmm.items.rope]\nhelps = ["atack"]', "items.rope.helps: unknown throw 'atack'; did you mean attack?"),
    ('[mmm.grounds.narow]\nname = "n"\ntext = "t"', "no room has the feature 'narow'; did you mean narrow?"),
    ('[five-minute.foes.rat-tide]\nkin = "baest"', "rat-tide.kin: unknown kin 'baest'; did you mean beast?"),
    ("[five-minute.rooms]\ntrap_penalty = [0]", "five-minute.rooms.trap_penalty: needs 3, and has 1"),
    (f'{ROOM}feature = "watter"', "places[1].feature: unknown feature 'watter'; did you mean water?"),
    ('[dungeon.themes.mine]\nlook = "cript"', "mine.look: unknown look 'cript'; did you mean crypt?"),
    ('[dungeon.themes.bog]\nname = "B"\nlook = "mine"\nplaces = []', "needs more rooms by role: 1 entrance, 3 fight,"),
    ('[dungeon.bags]\nlull = [{ role = "camp" }]', "dungeon.bags.lull: needs at least 3 rooms"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "told"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_told_once_with_its_key_and_the_nearest_name(text, told):
    (fault,) = faults(text)
    assert told in fault


def test_check_tells_every_problem_at_once(capsys):
    assert check(written("\n".join(text for text, _ in MISTAKES))) == 2
    out, error = capsys.readouterr()
    assert (out, error.splitlines()[-1]) == ("", f"{len(MISTAKES)} problems.")
    assert [told for _, told in MISTAKES if not re.search(f"(?m)^pack.toml: .*{re.escape(told)}", error)] == []


def test_check_says_what_a_pack_does_and_gives_a_seed_that_shows_it(capsys):
    pack = written(f'{IMP}[crawler.foes.rat]\nhp = 99\n[mmm.house]\nbackfire = "narrated"')
    assert check(pack) == 0
    out, error = capsys.readouterr()
    assert {"  adds foes: imp", "  changes foes: rat", "  sets backfire=narrated"} <= set(out.splitlines())
    content_set, seed = add_packs(SHIPPED, [pack]), re.search(r"imp is in .* --seed (\d+)", out)[1]
    rooms = [room for room in dungeon_for_seed(content_set.atlas, seed).rooms if room.role in ("fight", "boss")]
    assert any("imp" in CRAWLER.pack_checks().met_in(content_set.book(CRAWLER), room) for room in rooms)
    assert error == ""


@pytest.mark.parametrize("command", ["play", "table", "compare", "simulate"])
def test_playing_with_a_bad_pack_is_one_message(command, capsys, home):
    assert main([command, "--pack", str(written("[crawler.foes.rat]\nhpp = 1\nhitt = 2"))]) == 2
    assert capsys.readouterr() == (
        "",
        "dungeon-tui: pack.toml: crawler.foes.rat.hpp: unknown key; did you mean hp? "
        "(and 1 more, which `dungeon-tui check` lists)\n",
    )
    assert not list(home.rglob("*.toml"))


CLEAN = """format = 1
[crawler.foes.fée-noire]
like = "goblin"
name = "Fée Noire"
damage = "2d6+1"
heavy_blow = "d8"
row = "back"
[crawler.bands.fées]
kin = "folk"
danger = 1
foes = ["fée-noire"]
[crawler.house]
zero-hp = "dead"
"""


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.upper().replace("FÉE NOIRE", "Fée Noire"),
        lambda text: text.replace('= "', '=\t" ').replace('"\n', '\u00a0"  \n\n').replace("+", " + "),
        lambda text: text.replace("-noire", "_noire", 1).replace("-noire", " noire").replace("y_b", "y-b"),
    ],
    ids=["windows", "decomposed", "capitals", "spaces", "joiners"],
)
def test_a_pack_as_people_save_it_is_the_same_pack(saved):
    def read(text):
        Path("p.toml").write_bytes(re.sub(r"(?i)(?<=\.)(f\S{2,3}[-_ ]noire|f\S{2,3}s)(?=])", r'"\1"', text).encode())
        return add_packs(SHIPPED, [Path("p.toml")])

    assert read(saved(CLEAN)) == read(CLEAN)
    assert read(CLEAN).book(CRAWLER).foes["fée-noire"].damage == Dice(2, 6, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "a pack's file begins with format = 1"),
        (b"format = 2\nnews = 1", "written in format 2, and this release reads up to 1; please upgrade"),
        (b'format = 1\n[crawler.foes.rat]\nname = "F\xe9e"', "not UTF-8"),
        (b"format = 1\n[crawler.foes.rat]\nhp: 9", "line 3"),
        ("format =\u00a01".encode(), "(at line 1, column 9), at a no-break space"),
        ("\ufeffformat = 1\r\ncrawler.foes.rat.name = “Fée”".encode(), "at a left double quotation mark"),
        (b"#" * (2**20 + 1), "larger than the limit of 1 MB"),
        (b"format = 1\n" + b"a." * 200_000 + b"a = 1", "nested deeper than the limit of 16"),
        (b"format = 1\na = " + b"[" * 100_000, "nested too deeply"),
        (b"format = 1\ncrawler.foes.rat.name = 0x" + b"f" * 9_000, "expected text in quotes, not a huge number"),
        (b"format = 1\n[crawler.foes]\n" + b"".join(b"f%d={}\n" % n for n in range(9_000)), "the limit is 500"),
        (b"format = 1\n[crawler]\n" + b"".join(b"k%d=1\n" % n for n in range(9_000)), "stopped at 200 problems"),
        (b'format = 1\ncrawler.foes.rat.text = "' + b"a" * 401 + b'"', "has 401 characters, and the limit is 400"),
    ],
    ids=range(13),
)
def test_a_file_that_cannot_be_read_or_is_past_a_limit_is_refused_with_its_cause(data, cause):
    Path("p.toml").write_bytes(data)
    assert cause in load_pack(Path("p.toml"), SHIPPED).faults[-1]


@pytest.mark.parametrize(("path", "cause"), [("missing.toml", "No such file"), (".", "and this has 0")])
def test_a_path_with_no_pack_is_refused(path, cause, capsys):
    assert check(Path(path)) == 2
    assert cause in capsys.readouterr().err


def test_a_pack_s_text_is_told_as_typed_less_its_escape_codes(shipped_ruleset_info):
    name, text = "[b]$who\x1b", "Costs $5, ${hero} or $$.\x07 [/]"
    changes = {foe: {"name": name, "text": text} for foe in SHIPPED.book(shipped_ruleset_info).foes}
    session = first_fight_with(shipped_ruleset_info, stocked({shipped_ruleset_info.id: {"foes": changes}}), "[b]$who")
    log = " ".join(entry.text for entry in play_until(session, lambda session: False).journal)
    assert "[b]$who" in log
    assert "Costs $5, ${hero} or $$. [/]" in log
    assert log.isprintable()


def test_a_new_theme_must_say_whose_look_it_borrows():
    theme = spelt_out(SHIPPED.atlas.themes["mine"])
    (fault,) = faults({"dungeon": {"themes": {"pit": theme}}})
    assert fault.startswith("dungeon.themes.pit: lacks look; choose from ")


def test_a_room_needs_a_door_of_its_own():
    twin, doorless = ROOM.replace("Nook", "Niche"), ROOM.replace("Nook", "Hole").replace("The wee door", "")
    assert faults(ROOM + twin + doorless) == [
        "dungeon.themes.crypt.places: The Niche has the same door as The Nook",
        "dungeon.themes.crypt.places: The Hole needs a door",
    ]
