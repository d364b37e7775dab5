"""Tables and charts of the statistics as plain lines, for the command and the screen."""

from tabulate import tabulate

from foretype.stats import wording
from foretype.stats.log import Total, Way, positions
from foretype.text.display import printable

LEFT_ALIGNED = ("Started", "Mode", "Way", "User", "Day", "Week of", "Month")
LEAST_NEEDED_FIRST = ("Time", "Missed", "Sessions", "WPM", "Saved", "Keys", "No.", "Way")
CHART_HEIGHT = 9


def table_lines(rows: list[list[str]], width: int) -> list[str]:
    """The headings, then one line a row. Columns are dropped until the table fits."""
    columns = {name: list(map(printable, cells)) for name, *cells in zip(*rows, strict=True)}
    is_one_way = len(set(columns.get("Way", ()))) == 1
    for name in ("Way",) * is_one_way + LEAST_NEEDED_FIRST:
        if sum(max(map(len, [h, *cells])) + 2 for h, cells in columns.items()) - 2 > width:
            columns.pop(name, None)
    return tabulate(
        list(zip(*([name, *cells] for name, cells in columns.items()), strict=True)),
        tablefmt="plain",
        disable_numparse=True,
        colalign=["left" if name in LEFT_ALIGNED else "right" for name in columns],
    ).split("\n")


def charts(ways: list[Way], by: str | None, width: int) -> str:
    """Savings and words a minute over time, for each way of typing."""
    return "\n\n".join(
        f"{way.name.capitalize()}\n{_charts(*way.log.trend(by), width)}" for way in ways
    )


def _charts(period: str, points: list[Total], width: int) -> str:
    if len(points) < 2:
        return f"Charts appear after a second {period}."
    import plotext

    plotext.terminal.limit(False, False)
    places = positions(period, points)
    drawn = []
    for measure, heading in wording.MEASURES.items():
        values = [getattr(point.tally, measure) for point in points]
        ticks = wording.ticks(values, most=4)
        figure = plotext.figure.clear()
        figure.plot_size(width, CHART_HEIGHT)
        figure.draw(figure.signal(places, values).lines())
        figure.ruler("x").ticks([places[0], places[-1]], [points[0].label, points[-1].label])
        figure.ruler("y").lim(ticks[0], ticks[-1]).ticks([ticks[0], ticks[-1]])
        drawn.append(f"{heading}, by {period}\n{figure.build().string(colorless=True).rstrip()}")
    return "\n".join(drawn)
