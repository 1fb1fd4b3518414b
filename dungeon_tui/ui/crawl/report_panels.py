"""The report's panels for the verdict, the heroes, and the command that shares the crawl."""

import textwrap
from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.report import Report
from dungeon_tui.rules.core.views import Card, RelicView
from dungeon_tui.ui.art import banners
from dungeon_tui.ui.art.pixels import Picture
from dungeon_tui.ui.terminal.glyphs import draws_ascii
from dungeon_tui.ui.theme import FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.card import PORTRAIT_ROWS, card_sprite
from dungeon_tui.ui.widgets.lines import BLANK, centre, fit, pad_to_height, wrap
from dungeon_tui.ui.widgets.text_banner import text_banner

MIN_PICTURE_ROWS = 4  # With fewer, the picture's lettering cannot be read.
STATUS_WIDTH = 9
LONGEST_LINE = 100
NO_BREAK = "\N{NO-BREAK SPACE}"


class ReportPanel(LineWidget):
    report: reactive[Report | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self.draw_report(self.report, width, height) if self.report else []

    def draw_report(self, report: Report, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError


class VerdictBanner(ReportPanel):
    def draw_report(self, report: Report, width: int, height: int) -> Iterable[Content]:
        verdict = styled(f"{report.verdict}. ", "bold $success" if report.won else "bold $error")
        *earlier, last = map(styled, report.tale)
        summary = [line for sentence in (*earlier, verdict + last) for line in wrap(sentence, width)][-height:]
        summary = [*_ending_lines(report.ending_text, width, height - len(summary)), *summary]
        rows = height - len(summary)
        word = report.verdict.upper()
        if draws_ascii(self.app) or rows < MIN_PICTURE_ROWS:
            banner = text_banner(word, width, rows)
        else:
            heroes = [(result.card.art, result.card.down) for result in report.hero_results]
            banner = banners.ending(report.theme, width, 2 * rows, report.won, word, heroes).lines()
        return [*banner[:rows], *(centre(line, width) for line in summary)]


class HeroResults(ReportPanel):
    def draw_report(self, report: Report, width: int, height: int) -> Iterable[Content]:
        if height > PORTRAIT_ROWS + 2:
            relics = [centre(line, width) for line in _relic_lines(report.relics, width, 1)]
            return [*self._portraits(report, width // len(report.hero_results), height - len(relics)), *relics]
        rows = self._rows(report, width)
        return [*rows, *_relic_lines(report.relics, width, max(height - len(rows), 1))]

    def _rows(self, report: Report, width: int) -> list[Content]:
        name_width = max(styled(result.card.name).cell_length for result in report.hero_results) + 1
        return [
            fit(styled(result.card.name, "bold"), name_width)
            + fit(_status(result.card), STATUS_WIDTH)
            + _deeds_that_fit(result.deeds, width - name_width - STATUS_WIDTH)
            for result in report.hero_results
        ]

    def _portraits(self, report: Report, width: int, height: int) -> list[Content]:
        columns = []
        for result in report.hero_results:
            portrait = Picture(card_sprite(result.card)).lines()
            name = styled(f"{result.card.name} ", "bold") + _status(result.card)
            lines = pad_to_height(
                [*portrait, name, *_wrap_deeds(result.deeds, max(width - 2, 1), height - len(portrait) - 1)], height
            )
            columns.append([centre(line, width) for line in lines[:height]])
        return [BLANK.join(row) for row in zip(*columns, strict=True)]


class SharePanel(ReportPanel):
    def on_resize(self) -> None:
        self.watch_report()

    def watch_report(self) -> None:
        """The panel grows to hold the whole command. In a tall window it holds the whole route too."""
        if self.report:
            route, command = self._route_and_command(self.report, self.app.size.width)
            self.styles.min_height = len(command) + (len(route) if self.screen.has_class("-tall") else 0)

    def _route_and_command(self, report: Report, width: int) -> tuple[list[Content], list[Content]]:
        command = styled(report.command, FOCUS)
        if not report.brings_party:
            command += styled(" (dungeon only)", FAINT)
        return wrap(styled(" › ".join(report.route), FAINT), width - 2), wrap(command, width - 2)

    def draw_report(self, report: Report, width: int, height: int) -> Iterable[Content]:
        route, command = self._route_and_command(report, width)
        lines = [*route, *command] if len(route) + len(command) <= height else command
        return [centre(line, width) for line in lines]


def _ending_lines(text: str, width: int, height: int) -> list[Content]:
    lines = wrap(styled(text, "italic"), min(width - 2, LONGEST_LINE)) if text else []
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], styled("… Ending, in the menu, has the rest.", FAINT)] if height > 0 else []


def _relic_lines(relics: tuple[RelicView, ...], width: int, height: int) -> list[Content]:
    """With their whole names if those fit, or else with each one's last word, or else by their emblems alone."""
    whole = [relic.name for relic in relics]
    for names in (whole, [name.rpartition(" ")[2] for name in whole], [""] * len(relics)):
        lines: list[Content] = []
        for relic, name in zip(relics, names, strict=True):
            chip = styled(relic.emblem, f"bold {RELIC}") + styled(f" {name}".rstrip())
            if lines and lines[-1].cell_length + 2 + chip.cell_length <= width:
                lines[-1] += chip.pad_left(2)
            else:
                lines.append(chip)
        if len(lines) <= height:
            break
    return lines[:height]


def _deeds_that_fit(deeds: tuple[str, ...], width: int) -> Content:
    while deeds and len(", ".join(deeds)) > width:
        deeds = deeds[:-1]
    return styled(", ".join(deeds), FAINT)


def _wrap_deeds(deeds: tuple[str, ...], width: int, height: int) -> list[Content]:
    """No row breaks inside a deed, and those that find no row are left out."""
    rows = textwrap.wrap(", ".join(deed.replace(" ", NO_BREAK) for deed in deeds), width)[:height]
    rows[-1:] = [row.removesuffix(",") for row in rows[-1:]]
    return [styled(row.replace(NO_BREAK, " "), FAINT) for row in rows]


def _status(card: Card) -> Content:
    return styled("fallen", "$error") if card.down else styled("standing", "$success")
