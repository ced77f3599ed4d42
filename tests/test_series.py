"""Series, series in groups and colour images find their own graphs."""

import numpy as np
import pandas as pd
import pytest

import graph_slope as gs


def pairs(graph):
    return {frozenset(graph.labels[i] for i in edge) for edge in graph.edges}


def test_each_group_is_a_path_through_its_rows():
    groups = pd.Series(["x", "y", "x", "x", "y", "z"], index=list("abcdef"))
    assert pairs(gs.Graph.from_groups(groups)) == set(map(frozenset, ["ac", "cd", "be"]))
    assert gs.Graph.from_groups([1, 1, 2, 2]).edges.tolist() == [[0, 1], [2, 3]]


def test_an_order_makes_the_rows_order_irrelevant():
    frame = pd.DataFrame({"line": [1, 1, 1, 2, 2], "arm": list("ppqpp"), "at": [9, 10, 2, 5, 1]})
    for rows in (frame, frame.iloc[[3, 1, 4, 2, 0]]):
        graph = gs.Graph.from_groups(rows["line"], order=frame["at"])
        assert pairs(graph) == set(map(frozenset, [(2, 0), (0, 1), (3, 4)]))
        graph = gs.Graph.from_groups(rows[["line", "arm"]], order=rows["at"].to_numpy())
        assert pairs(graph) == set(map(frozenset, [(0, 1), (3, 4)]))


@pytest.mark.parametrize(
    ("groups", "order", "message"),
    [
        (pd.Series(["x", None], ["a", "b"]), None, "row 'b' has no group"),
        (pd.Series([1, 1], ["a", "a"]), None, "'a' twice"),
        ([1, 1], [0, np.nan], "row 1 has no place"),
        ([1, 1], [0, 1, 2], "order must have shape"),
        ([1, 1], ["9", "10"], "order holds text"),
        ("chromosome", None, "a value for each row"),
    ],
)
def test_unclear_groups_are_refused(groups, order, message):
    with pytest.raises(ValueError, match=message):
        gs.Graph.from_groups(groups, order=order)


def test_a_lone_series_follows_its_rows_or_its_clock():
    series = pd.Series([0.0, 1, 5, 2], list("dcab"))
    fit = gs.solve(None, series, 0.1)
    assert list(fit.to_pandas().index) == list("dcab")
    np.testing.assert_allclose(fit.beta, gs.solve(None, series.to_numpy(), 0.1).beta)
    series.index = pd.date_range("2020-01-01", periods=4)
    shuffled = gs.solve(None, series.iloc[[2, 0, 3, 1]], 0.1).to_pandas()
    np.testing.assert_allclose(shuffled.sort_index(), fit.beta)


def test_the_outer_levels_of_an_index_are_groups():
    index = pd.MultiIndex.from_product([["chr1", "chr2"], [10, 20]])
    fit = gs.solve(None, pd.Series([0.0, 2, 10, 12], index), 100)
    np.testing.assert_allclose(fit.beta, [1, 1, 11, 11])


@pytest.mark.parametrize(("depth", "sides"), [(3, (5, 6)), (4, (5, 6)), (5, (5, 6, 5))])
def test_a_last_axis_of_three_or_four_holds_colours(depth, sides):
    array = np.random.default_rng(0).random((5, 6, depth))
    fit = gs.solve(None, array, 1e-3)
    assert fit.graph.shape == sides
    assert fit.to_image().shape == array.shape
    assert gs.solve(gs.Graph.grid(array.shape), array, 1e-3).beta.shape == (array.size,)
