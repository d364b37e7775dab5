"""The figures as sentences and rows, worded once for the command, the screen and the report."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from foretype.stats import INFERRED_MODES
from foretype.stats.estimate import MIN_LETTERS, MIN_SELECTIONS, Evidence
from foretype.stats.log import Log, Session, Total, Way
from foretype.text.display import counted

FIGURES = ("Keys", "Saved", "Savings", "Missed", "WPM", "Time")
MEASURES = {"savings": "Keystroke savings (%)", "words_a_minute": "Words a minute"}


def duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 90:
        return f"{seconds:.0f} s"
    if minutes < 90:
        return f"{minutes} min"
    return f"{seconds / 3600:,.1f} h"


def ticks(values: Sequence[float], most: int) -> list[int]:
    """Round numbers for a chart's scale, about `most` steps. It always includes zero."""
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def why_empty(log: Log) -> str:
    if Log(log.users).narrowed(with_left_out=True).sessions(last=1):
        return "No session is counted: all are left out, or outside these dates or this mode."
    return (
        "No sessions yet. Write something with 'foretype' or 'foretype line',"
        " and take a suggestion with Tab: your savings will appear here."
    )


def session_table(sessions: Sequence[Session]) -> list[list[str]]:
    """Headings, then a row for each session."""
    rows = [["No.", "Started", "Mode", "Way", *FIGURES]]
    rows += [
        [str(s.id), s.when, "left out" if s.left_out else s.mode, s.way, *_figures(s)]
        for s in sessions
    ]
    return rows


def period_heading(by: str) -> str:
    return "Week of" if by == "week" else by.title()


def total_table(by: str, totals: Sequence[Total]) -> list[list[str]]:
    """Headings, then a row for each total."""
    rows = [[period_heading(by), "Way", "Sessions", *FIGURES]]
    return rows + [[t.label, t.way, f"{t.sessions:,}", *_figures(t)] for t in totals]


def _figures(row: Session | Total) -> list[str]:
    tally = row.tally
    return [
        f"{'~' * row.keys_inferred}{tally.keys:,}",
        f"{tally.keys_saved:,}",
        f"{tally.savings:z.1f}%",
        f"{tally.missed_keys:,}",
        f"{tally.words_a_minute:.1f}" if tally.active_seconds else "-",
        duration(tally.active_seconds),
    ]


def way_summary(way: Way) -> list[str]:
    """A heading with the speeds, then a line for each further fact."""
    tally = way.total.tally
    speeds = [f"{tally.words_a_minute:.1f} words a minute"] if tally.active_seconds else []
    speeds += [f"{way.unaided.words_a_minute:.1f} words a minute unaided"] if way.unaided else []
    lines = [f"{way.name.capitalize()}: {', '.join(speeds) or 'too little to give a speed'}."]
    if way.total.sessions:
        lines += summary(way.total) + taken_summary(way.log.taken())
    if evidence := Evidence.of(way.log):
        lines.append(" ".join(time_summary(evidence)))
    return lines


def summary(total: Total) -> list[str]:
    tally = total.tally
    sentences = [
        f"{counted(total.sessions, 'session')}: {counted(tally.keys, 'key')} pressed and"
        f" {tally.keys_saved:,} saved, which is {tally.savings:z.1f}% savings.",
        f"{counted(tally.words, 'word')} in {duration(tally.active_seconds)} of writing,"
        f" with {counted(tally.corrections, 'correction')}.",
        f"Suggestions on screen could have saved {counted(tally.missed_keys, 'more key')}.",
    ]
    if tally.switch_presses:
        sentences.append(f"Switch presses: {tally.switch_presses:,}.")
    sentences += [
        f"In '{mode}' sessions, keys are inferred (~) from {INFERRED_MODES[mode]}."
        for mode in total.inferred
    ]
    return sentences


def taken_summary(taken: dict[str, Counter[str]]) -> list[str]:
    slots, lengths, predictors = taken.values()
    if not slots:
        return ["No suggestion was taken."]

    def shares(counts: Counter[str], labels: dict[str, str]) -> str:
        total = counts.total()
        return ", ".join(f"{label} ({counts[key] / total:.0%})" for key, label in labels.items())

    by_slot = {key: f"slot {key}" for key in sorted(slots, key=int)}
    by_length = {key: counted(int(key), "word") for key in sorted(lengths, key=int)}
    return [
        f"{counted(slots.total(), 'suggestion')} taken: {shares(slots, by_slot)}.",
        f"By length: {shares(lengths, by_length)}.",
        f"By predictor: {shares(predictors, {key: key for key, _ in predictors.most_common()})}.",
    ]


def time_summary(evidence: Evidence) -> list[str]:
    if (estimate := evidence.estimate()) is None:
        return [
            f"Too little data to estimate the time saved. That takes {MIN_LETTERS} timed letters"
            f" with a list on screen and {MIN_SELECTIONS} selections; so far there are"
            f" {evidence.tally.listed_letters:,} and {evidence.tally.selections:,}."
        ]
    lost = estimate.seconds_saved < 0
    sentences = [
        f"An estimate, from the last {counted(evidence.sessions, f'{evidence.mode} session')}:"
        f" suggestions {'cost' if lost else 'saved'} about {duration(abs(estimate.seconds_saved))},"
        f" or {abs(estimate.percent_saved):.0f}% of the time without them.",
        f"A letter takes {estimate.typist.key_seconds:.2f} s, and a selection"
        f" {estimate.selection_seconds:.2f} s.",
    ]
    if not estimate.glances_measured:
        sentences.append(
            "Few letters were typed without a list, so time spent glancing at lists is not"
            " counted, and the true figure may be worse."
        )
    return sentences
