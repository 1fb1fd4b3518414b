"""The handout as one HTML page to print."""

from dungeon_tui.play.common.html_templates import templates_of
from dungeon_tui.play.players.view import Entry
from dungeon_tui.play.table.handout.sheets import hero_sheet, party_sheet
from dungeon_tui.play.table.public import sheets as public
from dungeon_tui.play.table.public.handout_words import card_rules
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.errors import RefusedError


def handout_page(snapshot: TableSnapshot, table_name: str) -> str:
    sheets = [(hero.name, hero_sheet(hero), hero.belongings) for hero in public.heroes(snapshot)]
    if not sheets:
        raise RefusedError("there are no heroes to write sheets for; type ready, or hero NAME")
    party = public.party(snapshot)
    house_rules = (Entry(rule.name, text=rule.text) for rule in snapshot.book.house_rules.values())
    sheets.append(("The party", party_sheet(party, house_rules), party.tokens + party.belongings))
    title = snapshot.dungeon.name if snapshot.dungeon else table_name
    template = templates_of("dungeon_tui.play.table.handout").get_template("handout.html")
    return template.render(
        title=title,
        table=table_name,
        ruleset=snapshot.ruleset_info.title,
        sheets=sheets,
        card=list(card_rules(snapshot)),
    )
