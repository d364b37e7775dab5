"""One user's figures for a lay reader: one HTML file, with no script and nothing to fetch."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from foretype.errors import ForetypeError
from foretype.files import write_atomically
from foretype.stats import wording
from foretype.stats.estimate import Evidence
from foretype.stats.log import Log, Total, Way, positions
from foretype.stats.tally import Tally
from foretype.text.display import counted, printable

OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="Foretype report">\n'
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 .75rem; border-bottom: 2px solid #17599c; break-after: avoid; }
h3 { font-size: 1rem; margin: 1.5rem 0 .5rem; break-after: avoid; }
.note { color: #55606e; margin-top: 0; }
.cards { display: flex; flex-wrap: wrap; gap: .75rem; }
.cards div { flex: 1 1 8rem; padding: .75rem 1rem; border: 1px solid #d5dbe3; border-radius: 8px; }
.cards b { display: block; font-size: 1.7rem; color: #17599c; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .5rem; text-align: right; white-space: nowrap;
         border-bottom: 1px solid #d5dbe3; }
th:first-child, td:first-child { text-align: left; }
svg { display: block; min-width: 34rem; }
svg text { font-size: 13px; fill: #55606e; }
svg line { stroke: #d5dbe3; }
svg polyline { fill: none; stroke: #17599c; stroke-width: 2; }
svg circle { fill: #17599c; }
"""
MEASURES = {"words_a_minute": "Words a minute", "savings": "Keystrokes saved (%)"}
DEFINITIONS = (
    "Foretype suggests the next words while a person writes, so that one keystroke can stand for"
    " many. With a switch, choosing a letter or a word counts as one keystroke.",
    "Keystrokes saved are a share of those that the same writing would have needed. Taking a"
    " suggestion, and mending a wrong one, count against it. Pasted text is not counted.",
    "Speeds count five characters as a word, and leave out long breaks. The unaided speed is from"
    " writing done in the same way, with suggestions switched off.",
    "This report holds counts and timings only, and none of the text that was written.",
)
LEFT, RIGHT, TOP, BOTTOM = 44, 785, 12, 192  # a chart's plotting area


def write_report(log: Log, person: str, by: str | None, path: Path) -> None:
    """Replaces an earlier report, but no other file."""
    page = _page(log, person, by)
    try:
        if path.exists():
            with path.open("rb") as file:
                if file.read(len(OPENING)) not in (b"", OPENING.encode()):
                    raise ForetypeError(f"{path} exists, and is not a report. Choose another name.")
    except OSError as error:
        raise ForetypeError(f"Cannot write {path}: {error.strerror}.") from error
    write_atomically(path, page.encode(), private=True)


def _page(log: Log, person: str, by: str | None) -> str:
    if not (span := log.span()):
        raise ForetypeError(wording.why_empty(log))
    title = _text(f"Typing report for {person}")
    scope = " to ".join(dict.fromkeys(map(_day, span)))
    if log.chosen.mode:
        scope += f", {log.chosen.mode} sessions only"
    if left_out := log.narrowed(with_left_out=True).total().sessions - log.total().sessions:
        scope += f", with {counted(left_out, 'session')} left out"
    return "\n".join(
        [
            f'{OPENING}<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
            f'<p class="note">{scope}. Made by Foretype on {_day(date.today())}.</p>',
            *(part for way in log.ways() for part in _section(way, by)),
            "<h2>How to read this</h2>",
            _paragraphs(DEFINITIONS),
            "</html>\n",
        ]
    )


def _section(way: Way, by: str | None) -> Iterator[str]:
    tally, cards = way.total.tally, {}
    if tally.active_seconds:
        cards["words a minute with suggestions"] = f"{tally.words_a_minute:.1f}"
    if way.unaided:
        cards["words a minute unaided"] = f"{way.unaided.words_a_minute:.1f}"
    if way.total.sessions:
        cards["of keystrokes saved"] = f"{tally.savings:z.1f}%"
    yield f'<h2>Typing with {"a " * (way.name == "keyboard")}{way.name}</h2><div class="cards">'
    yield from (f"<div><b>{figure}</b>{label}</div>" for label, figure in cards.items())
    yield "</div>" + _paragraphs([" ".join(_findings(way))])
    period, points = way.log.trend(by)
    if len(points) > 1:
        for measure, heading in MEASURES.items():
            yield f"<h3>{heading}, by {period}</h3>{_chart(period, points, measure)}"
        headings = [wording.period_heading(period), "Words", "Time"]
        yield _table([[*headings, *MEASURES.values()], *map(_row, points)])


def _findings(way: Way) -> Iterator[str]:
    tally = way.total.tally
    if way.total.sessions:
        yield (
            f"In {counted(way.total.sessions, 'session')}, {_amount(tally)}. That took"
            f" {counted(tally.keys, 'keystroke')}; without suggestions it would have taken"
            f" {tally.keys + tally.keys_saved:,}."
        )
    if tally.switch_presses:
        yield f"A switch was pressed {counted(tally.switch_presses, 'time')}."
    if way.total.keys_inferred:
        yield "Some of this was written in other programs, where keystrokes are estimated."
    if way.unaided:
        yield f"With suggestions switched off, {_amount(way.unaided)}."
        return
    yield "The unaided speed has not been measured."
    if (evidence := Evidence.of(way.log)) and (estimate := evidence.estimate()):
        effect, bound = (
            ("saved", "at most") if estimate.seconds_saved >= 0 else ("cost", "at least")
        )
        yield (
            f"From the timing of recent keystrokes, suggestions are estimated to have {effect}"
            f" {'about' if estimate.glances_measured else bound}"
            f" {abs(estimate.percent_saved):.0f}% of the writing time."
        )


def _amount(tally: Tally) -> str:
    time = wording.duration(tally.active_seconds)
    return f"the writing came to {counted(tally.words, 'word')} in {time}"


def _row(point: Total) -> list[str]:
    tally = point.tally
    measures = (f"{getattr(tally, measure):z.1f}" for measure in MEASURES)
    return [point.label, f"{tally.words:,}", wording.duration(tally.active_seconds), *measures]


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _text(text: str) -> str:
    return escape(printable(text))


def _paragraphs(paragraphs: Sequence[str]) -> str:
    return "\n".join(f"<p>{_text(paragraph)}</p>" for paragraph in paragraphs)


def _table(rows: list[list[str]]) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "\n".join(row("td", cells) for cells in rows[1:])
    return f'<div class="wide"><table><thead>{row("th", rows[0])}</thead>\n{body}</table></div>'


def _chart(period: str, points: list[Total], measure: str) -> str:
    values = [getattr(point.tally, measure) for point in points]
    ticks = wording.ticks(values, most=5)
    places = positions(period, points)

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    width = places[-1] - places[0] or math.inf
    xs = [round(LEFT + (RIGHT - LEFT) * (place - places[0]) / width) for place in places]
    parts = [
        f'<line x1="{LEFT}" x2="{RIGHT}" y1="{y(tick)}" y2="{y(tick)}"/>'
        f'<text x="{LEFT - 10}" y="{y(tick) + 4}" text-anchor="end">{tick}</text>'
        for tick in ticks
    ]
    parts += [
        f'<text x="{xs[i]}" y="{BOTTOM + 22}" text-anchor="{side}">{_text(points[i].label)}</text>'
        for i, side in {len(points) - 1: "end", 0: "start"}.items()
    ]
    corners = " ".join(f"{x},{y(value)}" for x, value in zip(xs, values, strict=True))
    parts.append(f'<polyline points="{corners}"/>')
    parts += [
        f'<circle cx="{x}" cy="{y(value)}" r="3.5">'
        f"<title>{_text(point.label)}: {value:z.1f}</title></circle>"
        for x, value, point in zip(xs, values, points, strict=True)
    ]
    label = f"{MEASURES[measure]}: first {values[0]:z.1f}, last {values[-1]:z.1f}"
    return (
        f'<div class="wide"><svg viewBox="0 0 800 222" role="img" aria-label="{label}">'
        f"{''.join(parts)}</svg></div>"
    )
