from dataclasses import replace

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from graph_slope.plotting.style import save
from reproduction.figures.curves import interval
from reproduction.graphs.families import caveman, grid, path, ring
from reproduction.simulation.aggregate import summarise
from reproduction.studies.example.plot import plot_example
from reproduction.studies.graph.plot import plot_graph
from reproduction.studies.noise.plot import plot_noise
from reproduction.studies.sparsity.plot import plot_sparsity, pool
from reproduction.studies.sparsity.plot_weights import plot_weights
from reproduction.studies.thresholding.plot import plot_thresholding
from reproduction.studies.tuning.plot import plot_tuning

CHANCE = "every edge a jump, $1 - s/p$"


def table(**columns):
    errors = {"mse_se": 0.01, "fdr_se": 0.01, "tdr_se": 0.01}
    defaults = {"estimator": "slope", "sigma": 0.5, "replicates": 200, "fdr": 0.25, "tdr": 0.75}
    return pd.DataFrame(defaults | errors | {"chance_fdr": 0.95} | columns)


def lines(axes):
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines}


def texts(figure):
    return "\n".join(text.get_text() for text in figure.findobj(Text))


def test_the_sparsity_figure_shows_the_means_and_the_raw_data():
    rows = table(estimator=["lasso", "slope"] * 2, sparsity=[0, 0, 2, 2], mse=[1, 0.5, 8, 2])
    errors, ratios = plot_sparsity(ring(5), rows, "mse").axes
    assert lines(errors) == {
        "Graph-Lasso": [[0, 1], [2, 8]],
        "Graph-Slope": [[0, 0.5], [2, 2]],
        r"raw data, $\sigma^2$": [[0, 0.25], [2, 0.25]],
    }
    assert lines(ratios)["Graph-Slope"] == [[0, 0.5], [2, 0.25]]


def test_the_papers_figures_keep_its_estimators_show_chance_and_omit_a_conventional_tdr():
    rows = table(estimator=["slope", "slope", "lasso_matched"], sparsity=[0, 2, 2], mse=1.0)
    assert lines(plot_sparsity(ring(5), rows, "tdr").axes[0]) == {"Graph-Slope": [[2, 0.75]]}
    assert lines(plot_sparsity(ring(5), rows, "fdr").axes[0])[CHANCE] == [[0, 1], [2, 0.6]]


def test_pooling_rare_sparsities_equals_averaging_their_replicates_together():
    rows = pd.DataFrame(np.random.default_rng(0).random((15, 3)), columns=["mse", "fdr", "tdr"])
    rows["sparsity"] = [0] * 2 + [1, 2, 2, 2, 3] + [5] * 7 + [9]
    pooled = pool(summarise([rows], ["sparsity"]), "mse", least=5)
    expected = rows.groupby(np.repeat([0, 1, 2], [2, 5, 8])).agg(
        a=("sparsity", "mean"), b=("mse", "size"), c=("mse", "mean"), d=("mse", "sem")
    )
    np.testing.assert_allclose(pooled, expected)


def test_bands_are_students_and_stay_in_range():
    low, high = interval(table(replicates=[3, 1000, 1], tdr=[0.98, 0.5, 0.5]), "tdr")
    np.testing.assert_allclose(low, [0.98 - 0.04303, 0.5 - 0.01962, np.nan], atol=1e-5)
    np.testing.assert_allclose(high, [1, 0.5 + 0.01962, np.nan], atol=1e-5)


def test_the_noise_figure_keeps_the_tunings_apart():
    rows = table(
        estimator=["slope", "slope", "laplacian"],
        tuning=["formula", "oracle", "oracle"],
        mse=[1, 0.125, 0.25],
        fdr=[0.1, 0.2, np.nan],
    )
    panels = [lines(axes) for axes in plot_noise(ring(5), rows).axes]
    assert [panel["Graph-Slope"][0][1] for panel in panels] == [4, 0.1, 0.75, 0.5, 0.2, 0.75]
    assert "Laplacian smoothing" not in panels[0]
    assert panels[3]["Laplacian smoothing"] == [[0.5, 1]]
    assert panels[4] == {"Graph-Slope": [[0.5, 0.2]], CHANCE: [[0.5, 0.95]]}


def test_the_trade_off_leaves_out_constant_fits():
    rows = table(
        alpha=[1, 2, 4], mse=[2, 1, 3], fdr=[0.9, 0.5, 0.2], tdr=[1, 0.6, 0.1], constant=[0, 0, 0.5]
    )
    errors, rates = plot_tuning(ring(5), rows, pd.DataFrame({"rho": [7.0]})).axes
    assert lines(rates) == {"Graph-Slope": [[0.9, 1], [0.5, 0.6]], CHANCE: [[0.95, 0], [0.95, 1]]}
    assert rates.get_xlim() == (0, 1)
    assert errors.get_xlim()[1] > lines(errors)[r"the formula's $\alpha = \rho = 7$"][0][0] == 7


def test_the_weights_are_drawn_on_the_papers_scale():
    weights = pd.DataFrame({"rho": 2.0, "lasso": [3.0, 3], "slope": [3.0, 0], "slope_mc": [3.0, 1]})
    assert lines(plot_weights(path(3), weights, 0.25).axes[0])["Graph-Slope"] == [[1, 1.5], [2, 0]]


@pytest.mark.parametrize("network", [path(6), grid([2, 3]), ring(6)], ids=lambda n: n.description)
def test_an_example_gives_each_fits_scores_and_one_colour_scale(network):
    truth = np.array([0.0, 0, 1, 1, 1, 0])
    signals = pd.DataFrame({"truth": truth, "y": 3 * truth - 1, "slope": truth / 2})
    figure = plot_example(network, signals, table(tuning=["oracle"], mse=0.125))
    assert "Graph-Slope, oracle-tuned\nMSE 0.125,  FDR 0.250,  TDR 0.750" in texts(figure)
    colored = [a for axes in figure.axes[:3] for a in [*axes.images, *axes.collections]]
    assert [a.get_clim() for a in colored] == ([] if network.shape == (6,) else [(0, 1)] * 3)


def test_the_caveman_drawing_colours_the_edges_between_cliques():
    network = caveman(4, 10, 0.1, seed=4)
    between = sum(u // 10 != v // 10 for u, v in network.graph.edges)
    drawn = [len(line.get_xdata()) // 3 for line in plot_graph(network, 10).axes[0].lines]
    assert drawn == [180 - between, between]


def test_the_thresholding_figure_shows_a_tie_that_soft_thresholding_does_not_make():
    soft, sorted_l1 = (np.array(lines(a)["output"])[2:5, 1] for a in plot_thresholding().axes)
    assert (len(set(soft)), len(set(sorted_l1))) == (3, 1)


def test_files_do_not_depend_on_the_date_or_the_users_style_and_text_stays_text(tmp_path):
    network = replace(ring(5), description=r"$\nonsense{$", credit=r"$\frac$")
    for name, style in (("a", {}), ("b", {"font.size": 30, "savefig.transparent": True})):
        with mpl.rc_context(style):
            save(plot_graph(network), [tmp_path / f"{name}.pdf", tmp_path / f"{name}.png"])
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/CreationDate" not in pdf
    assert b"/FontFile2" in pdf
