"""An evaluation's figures as rows of text, for a terminal or for Markdown."""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from operator import getitem
from typing import NamedTuple

from foretype.evaluation.report import Figures
from foretype.time_model import TYPISTS


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:z.1f}"


def typist_label(name: str) -> str:
    return f"{name} typist ({TYPISTS[name].words_a_minute:.0f} wpm)"


def report_tables(report: Figures) -> Iterator[Table]:
    methods = report["methods"]
    header = ["", *(method["method"] for method in methods)]
    neural = "the" if any(method["neural"] for method in methods) else "no"

    def row(label: str, *path: str | int) -> list[str]:
        return [label, *(figure(reduce(getitem, path, method)) for method in methods)]

    yield Table(
        f"{report['words']:,} words, with a list of {report['slots']} and {neural} neural model",
        header,
        [
            row("Keystroke savings, %", "savings"),
            row("Next word first, %", "top1"),
            row("Next word in three, %", "top3"),
            row("Phrases among those taken, %", "phrase_share"),
            *(row(f"Time saved, {typist_label(t)}, %", "time_savings", t) for t in TYPISTS),
            row("Time a key, median, ms", "ms_median"),
            row("Time a key, 95th percentile, ms", "ms_p95"),
        ],
    )
    if "sample_words" not in report:
        return
    sizes = list(enumerate(size["slots"] for size in report["list_sizes"]))
    yield Table(
        f"Comparisons on the first {report['sample_words']:,} words, %",
        header,
        [
            *(row(f"Savings, list of {size}", "list_sizes", n, "savings") for n, size in sizes),
            *(
                row(f"Time saved, {t} typist, list of {size}", "list_sizes", n, "time_savings", t)
                for t in TYPISTS
                for n, size in sizes
            ),
            row("Savings, updating on acceptance", "updating", "with"),
            row("Savings, not updating", "updating", "without"),
        ],
    )
    for method in methods:
        yield grid_table(f"Lists from {method['method']}, no neural model", method["selection"])
    if "learnt_selection" in report:
        yield grid_table("Lists from learnt phrase mappings alone", report["learnt_selection"])


def grid_table(source: str, cells: list[Figures]) -> Table:
    measures = ("selection_rate", "list_length", "coverage")
    rows = [
        [str(context), *(" / ".join(figure(cell[name]) for name in measures) for cell in group)]
        for context, group in groupby(cells, lambda cell: cell["context"])
    ]
    return Table(
        f"{source}\n(selection rate, % / list length / coverage, %)",
        ["Context words", "Next word", "Next two", "Next three"],
        rows,
    )
