"""Each kind of picture as SVG. Stripes, outlines and labels say all that its colors do."""

from collections.abc import Iterator
from html import escape

from ..terms.words import number
from .pictures import Band, Die, Drain, Picture, Shares, Strip, Throw
from .plot import share, text

NARROWEST = 300  # pixels; what is laid out in pixels must fit this
LETTER = 7.4  # pixels, in a wide font
MIDDLE = 'text-anchor="middle"'
# The same in every picture, so it does no harm that a page holds its id many times.
STRIPES = (
    '<pattern id="rm-stripes" width="6" height="6" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><rect width="2" height="6" fill="#c8641e"/></pattern>'
)
# Each is 30 across, around 0 0.
SHAPES = {
    4: "M0-17L16 12H-16z",
    6: "M-13-13h26v26h-26z",
    8: "M0-16L16 0 0 16-16 0z",
    10: "M0-16L15 0v6L0 15-15 6V0z",
    12: "M0-15L15-4 9 14H-9L-15-4z",
    20: "M0-16L14-8V8L0 16-14 8V-8z",
    100: "M-12-13h24q4 0 4 4V9q0 4-4 4h-24q-4 0-4-4V-9q0-4 4-4z",
}
ANY_SHAPE = "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0"
PIPS = {0: (0, 0), 1: (-7, -7), 2: (7, 7), 3: (7, -7), 4: (-7, 7), 5: (-7, 0), 6: (7, 0)}
SHADES = (8, 7, 6, 3, 2, 1)  # no label can be read on those between
MARKER = '<path class="rm-marker" d="M-6-9h12L0 6z"/>'
MOST_DICE = 21  # in a group


def picture_svg(view: Picture) -> str:
    if isinstance(view, Strip):
        body, height = _strip(view)
    elif isinstance(view, Throw):
        body, height = _throw(view)
    else:
        body, height = _shares(view) if isinstance(view, Shares) else _drain(view)
    label = escape(f"{view.title}: {view.words()}")
    return f'<svg class="rm-plot" role="img" aria-label="{label}" width="100%" height="{height}">{body}</svg>'


def _box(left: float, width: float, top: float, height: float, css: str, tip: str = "") -> str:
    """Across in shares of the width, and down in pixels."""
    place = f'x="{share(left)}" y="{top:.1f}" width="{share(width)}" height="{height:.1f}"'
    return f'<rect {place} class="{css}">{f"<title>{escape(tip)}</title>" if tip else ""}</rect>'


def _anchored(place: float, y: float, words: str, css: str = "rm-axis") -> str:
    """Centered on its place, unless it would run off an end."""
    half = len(words) * LETTER / NARROWEST / 2
    if half < place < 1 - half:
        return text(share(place), y, words, f'class="{css}" {MIDDLE}')
    end = place > 0.5
    return text("100%" if end else "0", y, words, f'class="{css}" text-anchor="{"end" if end else "start"}"')


def _band_label(band: Band, width: float) -> str:
    forms = (
        ["↻"] if band.weight < 0 else [band.label, band.label.split()[0] if band.label[0].isdigit() else ""]
    )
    return next((form for form in forms if len(form) * LETTER + 3 <= width * NARROWEST), "")


def _strip(view: Strip) -> tuple[str, int]:
    faces, bands, top = len(view.outcomes), view.bands(), 22 if view.rolled else 2
    weights = sorted({band.weight for band in bands if band.weight > 0})
    parts, labelled = [STRIPES], -1.0
    for band in bands:
        left, width = (band.first - 1) / faces, (band.last - band.first + 1) / faces
        below_the_best = sum(weight > band.weight for weight in weights)
        shade = SHADES[round(below_the_best * 5 / max(len(weights) - 1, 2))] if band.weight > 0 else 0
        css = f"rm-shade-{shade}" if band.weight > 0 else "rm-opens" if band.weight else "rm-fails"
        parts.append(_box(left, width, top, 28, f"rm-band {css}", f"{band.faces}: {band.label}"))
        ink = "rm-on-fill" if shade > 4 else "rm-axis"
        parts.append(
            text(share(left + width / 2), top + 18, _band_label(band, width), f'class="{ink}" {MIDDLE}')
        )
        crowded = band.first == 1 and width < 0.065 or left - labelled < 0.065
        if not crowded:
            parts.append(text(share(left), top + 42, f"{band.first:02}"))
            labelled = left
    if view.rolled:
        place = (view.rolled - 0.5) / faces
        parts.append(_anchored(place, 10, view.says or f"{view.rolled:02}", "rm-axis rm-strong"))
        parts.append(f'<svg x="{share(place)}" y="{top}" overflow="visible">{MARKER}</svg>')
    return "".join(parts), top + 44


def _die(die: Die, x: float, y: float) -> str:
    shape = f'<path class="rm-die{" rm-opens" if die.opens else ""}" d="{SHAPES.get(die.sides, ANY_SHAPE)}"/>'
    if die.sides == 6:
        pips = [*range(1, die.face // 2 * 2 + 1), *[0] * (die.face % 2)]
        face = "".join('<circle class="rm-pip" cx="{}" cy="{}" r="2.5"/>'.format(*PIPS[pip]) for pip in pips)
    else:
        shown = f"{die.face % 100:02}" if die.sides == 100 else str(die.face)
        face = text("0", 7 if die.sides == 4 else 4.5, shown, f'class="rm-axis rm-strong" {MIDDLE}')
    return f'<g transform="translate({x:.0f} {y:.0f})">{shape}{face}</g>'


def _throw(view: Throw) -> tuple[str, int]:
    """Groups flow like words, each under its caption."""
    parts, x, y = [], 0.0, 0
    for says, dice in view.groups:
        shown = dice[:MOST_DICE]
        says += f" ({len(dice) - len(shown)} more not drawn)" if len(dice) > len(shown) else ""
        wide = max(sum(34 + 14 * bool(die.sign) for die in shown), len(says) * LETTER * 0.92)
        if x and x + wide > NARROWEST:
            x, y = 0, y + 54
        parts.append(text(f"{x:.0f}", y + 11, says))
        start = x
        for die in shown:
            if x + 34 + 14 * bool(die.sign) > NARROWEST + 8:
                x, y = 0, y + 36
            if die.sign:
                parts.append(text(f"{x + 6:.0f}", y + 38, die.sign, f'class="rm-axis rm-strong" {MIDDLE}'))
                x += 14
            parts.append(_die(die, x + 17, y + 33))
            x += 34
        x = start + wide + 18
    return "".join(parts), y + 51


def _shares(view: Shares) -> tuple[str, int]:
    whole, count = sum(view.parts.values()) or 1, len(view.parts)
    styles, parts, left = ["rm-fails", "rm-stopped", "rm-shade-7"][-count:], [STRIPES], 0.0
    for index, ((name, amount), css) in enumerate(zip(view.parts.items(), styles, strict=True)):
        parts.append(_box(left, amount / whole, 2, 20, f"rm-band {css}", f"{name}: {view.show(amount)}"))
        left += amount / whole
        key = f'<rect y="28" width="11" height="11" class="rm-band {css}"/>' + text("15", 38, name)
        key += text("15", 52, view.show(amount), 'class="rm-axis rm-strong"')
        place = ((0, 0.27, 0.76) if count == 3 else (0, 0.5))[index]
        parts.append(f'<svg x="{share(place)}" overflow="visible">{key}</svg>')
    parts += [f'<line class="rm-cut" x1="{at}" x2="{at}" y1="2" y2="22"/>' for at in _cuts(view, whole)]
    return "".join(parts), 55


def _cuts(view: Shares, whole: float) -> Iterator[str]:
    total = 0
    for piece in view.pieces[:-1] if len(view.pieces) <= 40 else ():
        total += piece
        yield share(total / whole)


def _drain(view: Drain) -> tuple[str, int]:
    top, tall, count = 34, 84, max(len(view.rounds), 6)
    keys = (("rm-shade-7", "hits left", 0), ("rm-stopped", "bled", 90))
    parts = [STRIPES, text("158", 10, "✶ stunned")]
    for css, name, x in keys:
        parts.append(
            f'<rect x="{x}" width="11" height="11" class="rm-band {css}"/>' + text(str(x + 15), 10, name)
        )
    for index, each in enumerate(view.rounds):
        left, width, middle = (index + 0.08) / count, 0.84 / count, share((index + 0.5) / count)
        kept, lost = (tall * amount / view.hits for amount in (each.left, each.bled))
        tip = f"Round {each.round}: {each.left} left" + (f", {each.bled} bled" if each.bled else "")
        parts.append(_box(left, width, top, tall, "rm-fails", tip))
        parts.append(_box(left, width, top + tall - kept, kept, "rm-shade-7", tip))
        parts.append(_box(left, width, top + tall - kept - lost, lost, "rm-band rm-stopped", tip))
        if count <= 12 or index % 2 == 0:
            above = top + tall - kept - lost - 3
            parts.append(
                text(middle, max(above, top + 11), number(each.left), f'class="rm-axis rm-halo" {MIDDLE}')
            )
            parts.append(text(middle, top + tall + 14, str(each.round or "now"), MIDDLE))
        if each.stunned:
            parts.append(text(middle, top - 4, "✶", f'class="rm-axis" {MIDDLE}'))
    return "".join(parts), top + tall + 17
