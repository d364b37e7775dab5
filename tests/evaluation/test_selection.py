from foretype.evaluation.bench import open_bench
from foretype.evaluation.report import grid_figures
from foretype.evaluation.selection import learnt_mappings, selection_grid


def test_the_grid_of_learnt_mappings_against_figures_worked_by_hand():
    with open_bench() as bench:
        bench.learn_messages(["We like hot tea.", "We like cake.", "We want hot milk."])
        cells = selection_grid(["We like hot milk. Dogs like, tea"], learnt_mappings(bench.profile))
    grid = {
        (cell["context"], cell["prediction"]): (
            cell["selection_rate"],
            cell["list_length"],
            cell["coverage"],
        )
        for cell in grid_figures(cells)
    }
    assert len(grid) == 15
    assert grid[1, 1] == (100, 2, 75)  # "we", "like" and "hot" have lists; "dogs" has none
    assert grid[1, 2] == (50, 2, 100)  # "like hot" is among three; "hot tea" is wrong
    assert grid[1, 3] == (0, 2, 100)
    assert grid[2, 1] == (50, 1.5, 100)
    assert grid[3, 1] == (0, 1, 100)
    assert grid[4, 1] == (None, None, None)
