"""Screens as SVG, still or moving, with no script and nothing loaded from outside.

Blocks and borders are drawn as shapes, so that pictures and frames join up in any font. A film holds each mark once,
however many frames show it, and CSS hides it for the rest of the time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.segment import Segment
from rich.style import Style
from textual.app import App

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 10, 20, 15, 12  # a cell, and the space around the screen
FONT = "16.6px 'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
HALVES = {" ": (False, False), "▀": (True, False), "▄": (False, True), "█": (True, True)}
BARS = {
    **{
        bar: f"h{CELL_WIDTH * eighths / 8:g}v20h-{CELL_WIDTH * eighths / 8:g}z"
        for eighths, bar in enumerate("▏▎▍▌▋▊▉", 1)
    },
    **{bar: f"m0 20h10v-{CELL_HEIGHT * eighths / 8:g}h-10z" for eighths, bar in enumerate("▁▂▃▄▅▆▇", 1)},
    "▐": "m5 0h5v20h-5z",
}
BORDERS = {
    "│": "m5 0v20",
    "╭": "m10 10q-5 0-5 5v5",
    "╮": "m0 10q5 0 5 5v5",
    "╰": "m10 10q-5 0-5-5v-5",
    "╯": "m0 10q5 0 5-5v-5",
    "┌": "m10 10h-5v10",
    "┐": "m0 10h5v10",
    "└": "m10 10h-5v-10",
    "┘": "m0 10h5v-10",
    "├": "m5 0v20m0-10h5",
    "┤": "m5 0v20m0-10h-5",
    "┬": "m0 10h10m-5 0v10",
    "┴": "m0 10h10m-5 0v-10",
    "┼": "m0 10h10m-5-10v20",
    "╱": "m10 0l-10 20",
    "╲": "l10 20",
    "╳": "l10 20m0-20l-10 20",
}
HEAVY = dict(zip("━┃┏┓┗┛┣┫┳┻╋", "─│┌┐└┘├┤┬┴┼", strict=True))
# From the back to the front. Paint is in half cells, so that its many numbers are short.
LAYERS = {
    "paint": f'transform="scale({CELL_WIDTH}) translate(0 .5)" shape-rendering="crispEdges"',
    "bar": 'shape-rendering="crispEdges"',
    "border": 'fill="none" stroke-width="1.4"',
    "heavy": 'fill="none" stroke-width="3"',
    "text": "",
}


class Cell(NamedTuple):
    glyph: str
    foreground: str
    background: str
    font_style: str


class Mark(NamedTuple):
    layer: str
    colour: str
    y: int
    x: int
    what: Any  # paint's length, a shape's path, or some text and its face


Frame = tuple[tuple[Cell, ...], ...]


def capture(app: App[Any]) -> Frame:
    """What Textual's own screenshot would show. It has no public way to give the cells, so this uses private ones."""
    with app._context():
        update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    lines = Segment.split_lines(Segment.filter_control(app.console.render(update)))
    plain = Style(color=app.theme_variables["foreground"], bgcolor=app.theme_variables["background"])
    return tuple(tuple(cell for text, style, _ in line for cell in _cells(text, plain + style)) for line in lines)


def _cells(text: str, style: Style) -> Iterator[Cell]:
    foreground, background = ((colour or Color.default()).get_truecolor() for colour in (style.color, style.bgcolor))
    if style.reverse:
        foreground, background = background, foreground
    if style.dim:
        foreground = blend_rgb(foreground, background, 0.4)
    font_style = " ".join(name[0] for name in ("bold", "italic", "underline", "strike") if getattr(style, name))
    colours = foreground.hex, background.hex
    for glyph in text:
        yield from (Cell(part, *colours, font_style) for part in (glyph, "")[: cell_len(glyph)])


def _runs(values: Iterable[Any]) -> Iterator[tuple[int, int, Any]]:
    position = 0
    for value, run in groupby(values):
        length = len(list(run))
        yield position, length, value
        position += length


def _marks(y: int, row: Sequence[Cell], base_colour: str) -> Iterator[Mark]:
    for half in (0, 1):
        paint = (cell.foreground if HALVES.get(cell.glyph, HALVES[" "])[half] else cell.background for cell in row)
        yield from (
            Mark("paint", colour, 2 * y + half, x, length)
            for x, length, colour in _runs(paint)
            if colour != base_colour
        )
    # Only ASCII is sure to be one cell wide in every font, so anything else is placed by itself.
    kinds = ((cell.foreground, cell.font_style, "ascii" if " " <= cell.glyph <= "~" else cell.glyph) for cell in row)
    for x, length, (foreground, font_style, glyph) in _runs(kinds):
        if glyph == "ascii":
            text = "".join(cell.glyph for cell in row[x : x + length])
            if words := text.strip():
                yield Mark("text", foreground, y, x + text.index(words), (words, font_style))
        elif (light := HEAVY.get(glyph, glyph)) == "─" or light in BORDERS:
            layer = "heavy" if glyph in HEAVY else "border"
            if light == "─":
                yield Mark(layer, foreground, y, x, f"m0 10h{length * CELL_WIDTH}")
            else:
                yield from (Mark(layer, foreground, y, position, BORDERS[light]) for position in range(x, x + length))
        elif glyph and glyph not in HALVES:
            layer, what = ("bar", BARS[glyph]) if glyph in BARS else ("text", (glyph, font_style))
            yield from (Mark(layer, foreground, y, position, what) for position in range(x, x + length))


def _drawn(layer: str, marks: Iterable[Mark]) -> Iterator[str]:
    for colour, same in groupby(sorted(marks), lambda mark: mark.colour):
        if layer == "paint":
            yield f'<path stroke="{colour}" d="{"".join(_strokes(same))}"/>'
        elif layer == "text":
            yield f'<g fill="{colour}">{"".join(map(_text, same))}</g>'
        else:
            path = "".join(f"M{mark.x * CELL_WIDTH} {mark.y * CELL_HEIGHT}{mark.what}" for mark in same)
            yield f'<path {"fill" if layer == "bar" else "stroke"}="{colour}" d="{path}"/>'


def _strokes(marks: Iterable[Mark]) -> Iterator[str]:
    x = y = 0
    for mark in marks:
        yield f"m{mark.x - x} {mark.y - y}h{mark.what}"
        x, y = mark.x + mark.what, mark.y


def _text(mark: Mark) -> str:
    words, font_style = mark.what
    attributes = f' class="{font_style}"' if font_style else ""
    if len(words) > 1:
        attributes += f' textLength="{len(words) * CELL_WIDTH}"'
    x, y = mark.x * CELL_WIDTH, mark.y * CELL_HEIGHT + BASELINE
    return f'<text x="{x}" y="{y}"{attributes}>{escape(words, quote=False)}</text>'


def _keyframes(name: str, frames: Sequence[int], starts: Sequence[float]) -> str:
    changes = _runs(frame in frames for frame in range(len(starts) - 1))
    stops: dict[bool, list[str]] = {True: [], False: []}
    for frame, _, shown in changes:
        stops[shown].append(f"{100 * starts[frame] / starts[-1]:.2f}%")
    rules = (
        f"{','.join(position)}{{visibility:{'visible' if shown else 'hidden'}}}" for shown, position in stops.items()
    )
    return f".{name}{{animation-name:{name}}}@keyframes {name}{{{''.join(rules)}}}"


def film(frames: Sequence[tuple[Frame, float]], title: str, poster: int = 0) -> str:
    """Screens, each with its seconds. Where nothing may move, the one at `poster` is shown."""
    first = frames[poster][0]
    backgrounds = [cell.background for row in first for cell in row]
    base_colour = max(sorted(set(backgrounds)), key=backgrounds.count)
    seen_in: dict[Mark, list[int]] = defaultdict(list)
    for position, (screen, _) in enumerate(frames):
        for mark in (mark for y, row in enumerate(screen) for mark in _marks(y, row, base_colour)):
            seen_in[mark].append(position)
    groups: dict[str, dict[tuple[int, ...], list[Mark]]] = {layer: defaultdict(list) for layer in LAYERS}
    for mark, when in seen_in.items():
        groups[mark.layer][tuple(when)].append(mark)

    names: dict[tuple[int, ...], str] = {}
    body = []
    for layer, attributes in LAYERS.items():
        body.append(f"<g {attributes}>")
        for when, marks in groups[layer].items():
            name = names.setdefault(when, f"k{len(names)}") if len(when) < len(frames) else ""
            hidden = "" if poster in when else " h"
            timing = f' class="m {name}{hidden}"' if name else ""
            body.append(f"<g{timing}>{''.join(_drawn(layer, marks))}</g>")
        body.append("</g>")

    starts = [0, *accumulate(seconds for _, seconds in frames)]
    css = [
        f"text{{font:{FONT};white-space:pre}}.b{{font-weight:bold}}.i{{font-style:italic}}",
        ".u{text-decoration:underline}.s{text-decoration:line-through}",
    ]
    if names:
        css += [
            f".h{{visibility:hidden}}.m{{animation:{starts[-1]:.2f}s step-end infinite}}",
            "@media (prefers-reduced-motion:no-preference){",
            *(_keyframes(name, when, starts) for when, name in names.items()),
            "}",
        ]
    width, height = len(first[0]) * CELL_WIDTH + 2 * MARGIN, len(first) * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img">',
            f"<title>{escape(title)}</title><style>",
            *css,
            f'</style><rect width="{width}" height="{height}" rx="8" fill="{base_colour}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" xml:space="preserve">',
            *body,
            "</g></svg>\n",
        ]
    )


def still(screen: Frame, title: str) -> str:
    return film([(screen, 0)], title)
