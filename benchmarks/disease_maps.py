"""Real counts, split at random into halves: one to fit, and one to judge the fit by."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import geopandas
import libpysal
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, xlogy

from graph_slope.graph import Graph
from graph_slope.typing import Floats

EXAMPLES = Path(libpysal.__file__).parent / "examples"


class Counts(NamedTuple):
    graph: Graph
    cases: Floats
    exposure: Floats

    def halves(self, splits: int, seed: int) -> Iterator[tuple[Floats, Floats]]:
        """Under Poisson noise the halves are independent, and each has half the exposure."""
        rng = np.random.default_rng(seed)
        for _ in range(splits):
            shown = rng.binomial(self.cases.astype(int), 0.5)
            yield 1.0 * shown, self.cases - shown


def touching(frame: geopandas.GeoDataFrame) -> Graph:
    return Graph.from_edges(frame.sindex.query(frame.geometry, "intersects").T, len(frame))


def maps() -> dict[str, Counts]:
    """Every map of cases and populations that libpysal ships."""
    carolina = geopandas.read_file(EXAMPLES / "sids2" / "sids2.shp")
    louis = geopandas.read_file(EXAMPLES / "stl" / "stl_hom.shp")
    tokyo = geopandas.read_file(EXAMPLES / "tokyo" / "tokyomet262.shp")
    deaths = np.genfromtxt(EXAMPLES / "tokyo" / "Tokyomortality.txt", names=True)
    tokyo = tokyo.assign(deaths=deaths["db2564"], expected=deaths["eb2564"])
    columns = {
        "North Carolina, infant deaths, 1974–78": (carolina, "SID74", "BIR74"),
        "North Carolina, infant deaths, 1979–84": (carolina, "SID79", "BIR79"),
        "Tokyo, deaths at ages 25 to 64": (tokyo, "deaths", "expected"),
        "St Louis, homicides, 1979–84": (louis, "HC7984", "PO7984"),
        "St Louis, homicides, 1984–88": (louis, "HC8488", "PO8488"),
        "St Louis, homicides, 1988–93": (louis, "HC8893", "PO8893"),
    }
    return {
        name: Counts(touching(frame), frame[cases].to_numpy(float), frame[size].to_numpy(float))
        for name, (frame, cases, size) in columns.items()
    }


def streets(path: Path) -> Counts:
    """Street segments with a column `accidents`. Their exposure is their length."""
    frame = geopandas.read_file(path)
    return Counts(touching(frame), frame["accidents"].to_numpy(float), frame.length.to_numpy())


def deviance(cases: Floats, means: Floats) -> float:
    return float(2 * np.sum(xlogy(cases, cases / means) - cases + means))


def leroux(graph: Graph, cases: Floats, exposure: Floats) -> Floats:
    """The posterior mean rates under a Poisson CAR model, by Laplace's approximation.

    The log rates have a flat prior on their mean, and the precision τ(ρL + (1 − ρ)I) about it
    (Leroux, Lei and Breslow, 2000). τ and ρ maximise the marginal likelihood.
    """
    n, laplacian = graph.n_nodes, graph.laplacian.toarray()
    spectrum = np.linalg.eigvalsh(laplacian)[1:]
    eta = np.full(n, np.log(cases.sum() / exposure.sum()))

    def mode(parameters: Floats) -> tuple[float, Floats]:
        tau, rho = np.exp(parameters[0]), expit(parameters[1])
        prior = tau * (rho * laplacian + (1 - rho) * (np.eye(n) - 1 / n))
        for _ in range(100):
            means = exposure * np.exp(eta)
            hessian = prior + np.diag(means)
            step = np.linalg.solve(hessian, cases - means - prior @ eta)
            eta[:] += step.clip(-1, 1)
            if np.abs(step).max() < 1e-6:
                break
        volume = np.log(tau * (rho * spectrum + 1 - rho)).sum() - np.linalg.slogdet(hessian)[1]
        return np.sum(means - cases * eta) + (eta @ prior @ eta - volume) / 2, hessian

    options = {"xatol": 0.05, "fatol": 0.01, "initial_simplex": [[1, 0], [3, 0], [2, 2]]}
    best = minimize(
        lambda x: mode(x)[0],
        [2, 0],
        method="Nelder-Mead",
        bounds=[(-4, 12), (-6, 8)],
        options=options,
    )
    variances = np.diag(np.linalg.inv(mode(best.x)[1]))
    return np.exp(eta + variances / 2)
