"""The adaptive estimator against the best tuning of the paper's, an ℓ0 fit, and PELT.

python benchmarks/adaptive.py [errors] [series] [real] [--draws N] [--coriell FILE]
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import suite
from peers import ENVIRONMENT, HERE, call_peer
from scipy import stats

import graph_slope as gs
from graph_slope.typing import Floats, Integers
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import oracle
from reproduction.simulation.signals import Draw

LARGEST_GAIN = 10
L0_PENALTIES = 2.0 ** np.arange(-2, 2.5, 0.5)  # times 16σ² over the squared mean degree
SERIES = [(200, 2, 2.0), (500, 5, 1.0), (500, 5, 3.0), (2000, 10, 1.0), (2000, 30, 2.0)]
SERIES_DRAWS, NEAR = 150, 5  # A change that is found within so many places of a true one is right.
# The chromosomes that karyotyping found altered (Snijders and others, 2001). 23 is X.
CORIELL = {"Coriell.05296": {10, 11}, "Coriell.13330": {1, 4}}


def mse(beta: Floats, truth: Floats) -> Floats:
    return np.mean((beta - truth) ** 2, axis=-1)


def baselines(graph: gs.Graph, setting: suite.Setting, draws: int) -> pd.DataFrame:
    """The MSE of each rival on each draw, with its strength tuned against the truth."""
    sigma, calibration = setting.sigma, Calibration.closed_form(graph)
    truths, signals = np.stack([setting.draw(graph, seed) for seed in range(draws)], axis=1)
    known = [Draw(graph, t, (y - t) / sigma, sigma) for t, y in zip(truths, signals, strict=True)]
    errors = {
        name: [mse(oracle(draw, calibration, name).beta, draw.truth) for draw in known]
        for name in ("lasso", "slope")
    }
    if ENVIRONMENT.exists():
        penalties = L0_PENALTIES * (2 * sigma * graph.n_nodes / graph.n_edges) ** 2
        arrays = {"edges": graph.edges, "signals": signals, "penalties": [penalties] * draws}
        fits = call_peer(HERE / "adaptive_peer.py", "l0_fits", 600, **arrays)
        errors["ℓ0"] = mse(fits["betas"], truths[:, None]).min(axis=1)
    return pd.DataFrame(errors)


def gains(draws: int) -> pd.DataFrame:
    """A row for each draw of the suite: the better oracle's MSE over each method's, capped."""
    rows = []
    for (name, graph), setting in product(suite.graphs().items(), suite.SETTINGS):
        for seed, rivals in baselines(graph, setting, draws).iterrows():
            truth, y = setting.draw(graph, seed)
            default, adaptive = gs.denoise(graph, y), gs.denoise(graph, y, estimator="adaptive")
            errors = {"default": mse(default.beta, truth), "adaptive": mse(adaptive.beta, truth)}
            errors |= rivals.drop(["lasso", "slope"]).to_dict()
            best = min(rivals["lasso"], rivals["slope"])
            found, true = adaptive.support, graph.differences(truth) != 0
            rows.append(
                {"signal": setting.name, "σ": setting.sigma, "graph": name}
                | {method: min(best / error, LARGEST_GAIN) for method, error in errors.items()}
                | {"FDR": (found & ~true).sum() / max(found.sum(), 1), "TDR": found[true].mean()}
                | {"regions": adaptive.regions.max() + 1, "true": graph.components(~true).max() + 1}
            )
    return pd.DataFrame(rows).set_index(["signal", "σ", "graph"])


def errors(options: argparse.Namespace) -> None:
    table = gains(options.draws)
    logs = np.log(table.filter(["default", "adaptive", "ℓ0"]))
    print(np.exp(logs["default"].groupby(logs.index.names).mean()).unstack().round(2), end="\n\n")
    summary = table.groupby(["signal", "σ"]).mean()
    summary[logs.columns] = np.exp(logs.groupby(["signal", "σ"]).mean())
    print(summary.round(2), end="\n\n")
    settings = logs.groupby(logs.index.names)
    error = np.sqrt(settings.var().mean() / len(logs))  # The settings are fixed; draws vary.
    reach = stats.t.ppf(0.975, len(logs) - settings.ngroups) * error
    interval = {"gain": logs.mean(), "from": logs.mean() - reach, "to": logs.mean() + reach}
    print(np.exp(pd.DataFrame(interval)).round(2))


def pelt(y: Floats, sigma: float) -> Floats:
    """The exact ℓ0 fit with Schwarz's penalty, 2σ² log n for each change."""
    import ruptures

    ends = (
        ruptures.KernelCPD("linear", min_size=1).fit(y).predict(pen=2 * sigma**2 * np.log(len(y)))
    )
    return np.concatenate([np.full(len(part), part.mean()) for part in np.split(y, ends[:-1])])


def changes(beta: Floats) -> Integers:
    return np.flatnonzero(np.diff(beta)) + 1


def f1(found: Integers, true: Integers) -> float:
    """Each true change claims the nearest found one that is still free."""
    free, right = list(found), 0
    for place in true:
        nearest = min(free, key=lambda other: abs(other - place), default=np.inf)
        if abs(nearest - place) <= NEAR:
            free.remove(nearest)
            right += 1
    return 2 * right / (len(found) + len(true))


def series(_: argparse.Namespace) -> None:
    """Steps at random places, of about this height in σ. PELT is told the true σ; we are not."""
    rows = []
    for (n, count, height), seed in product(SERIES, range(SERIES_DRAWS)):
        rng, steps = np.random.default_rng([seed, n, count]), np.zeros(n)
        places = np.sort(rng.choice(np.arange(NEAR, n, NEAR), count, replace=False))
        steps[places] = height * rng.choice([-1, 1], count) * rng.uniform(0.75, 1.5, count)
        truth = steps.cumsum()
        y = truth + rng.standard_normal(n)
        fits = {"adaptive": gs.denoise(y, estimator="adaptive").beta, "PELT": pelt(y, 1.0)}
        rows.append(
            {"length": n, "changes": count, "height": height}
            | {f"F1 {name}": f1(changes(beta), places) for name, beta in fits.items()}
            | {f"MSE {name}": mse(beta, truth) for name, beta in fits.items()}
        )
    table = pd.DataFrame(rows).set_index(["length", "changes", "height"])
    print(table.groupby(table.index.names).mean().round(3))
    for measure in ("F1", "MSE"):
        lead = table[f"{measure} adaptive"] - table[f"{measure} PELT"]
        print(f"{measure}, ours less PELT's: {lead.mean():.4f} ± {1.96 * lead.sem():.4f}")


def real(options: argparse.Namespace) -> None:
    from statsmodels.datasets import nile

    flow = nile.load().data.astype(int).set_index("year")["volume"]
    for estimator in ("auto", "adaptive"):
        years = flow.index[changes(gs.denoise(flow, estimator=estimator).beta)]
        print(f"The Nile, {estimator}: changes in {years.tolist()}")
    if not options.coriell:
        return
    for line, altered in CORIELL.items():
        clones = pd.read_csv(options.coriell).dropna(subset=line).query("Chromosome < 23")
        graph = gs.Graph.from_groups(clones["Chromosome"])
        fit = gs.denoise(graph, clones[line], estimator="adaptive")
        peer = clones.groupby("Chromosome")[line].transform(
            lambda y, s=fit.sigma: pelt(y.values, s)
        )
        whole = pelt(clones[line].to_numpy(), fit.sigma)
        for name, beta in (("adaptive", fit.beta), ("PELT", peer.values), ("PELT, whole", whole)):
            where = clones["Chromosome"].iloc[graph.edges[graph.differences(beta) != 0, 0]]
            print(
                f"{line}, {name}: changes in {len(altered & set(where))} of {len(altered)} altered "
                f"chromosomes ({where.isin(altered).sum()}), and {(~where.isin(altered)).sum()} "
                "elsewhere"
            )


def main() -> None:
    tables = {table.__name__: table for table in (errors, series, real)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--draws", type=int, default=6, help="for each setting of the suite")
    parser.add_argument("--coriell", type=Path, help="the `coriell` table of DNAcopy, as CSV")
    options = parser.parse_args()
    for name in options.tables or tables:
        print(f"\n{name}", flush=True)
        tables[name](options)


if __name__ == "__main__":
    main()
