"""Independent yardsticks for the solvers: cvxpy, and the definitions in plain NumPy."""

import cvxpy as cp
import networkx as nx
import numpy as np

import graph_slope as gs

FAMILIES = {
    "caveman": nx.relaxed_caveman_graph(3, 6, 0.1, seed=4),
    "path": nx.path_graph(30),
    "grid": nx.grid_2d_graph(5, 6),
    "ring": nx.cycle_graph(25),
    "complete": nx.complete_graph(9),
    "star": nx.star_graph(20),
    "hypercube": nx.hypercube_graph(4),
    "tree": nx.random_labeled_tree(30, seed=1),
    "lollipop": nx.lollipop_graph(5, 15),
    "scattered": nx.gnm_random_graph(30, 26, seed=2),
    "multigraph": nx.MultiGraph([*nx.wheel_graph(8).edges, *nx.path_graph(16).edges, (14, 15)]),
    "pair": nx.path_graph(2),
}
GRAPHS = {name: gs.Graph.from_networkx(g, parallel_edges="keep") for name, g in FAMILIES.items()}


def noisy_steps(graph, rng, sigma=0.4):
    return 2.0 * (np.arange(graph.n_nodes) * 3 // graph.n_nodes % 2) + rng.normal(
        0, sigma, graph.n_nodes
    )


def shaped(graph, shape, scale):
    """Weights on the paper's scale, for w of about `scale`."""
    p = graph.n_edges
    sequences = {
        "lasso": np.ones(p),
        "slope": np.sqrt(2 * np.log((p + (p == 1)) / np.arange(1, p + 1))),
        "two-level": np.where(np.arange(p) < p // 3, 2.0, 0.5),
    }
    return scale * sequences[shape] / graph.n_nodes


def objective(graph, y, lambdas, beta, a=1.0, c=1.0):
    jumps = np.sort(np.abs(c * graph.differences(beta)))[::-1]
    return np.nansum(a * (y - beta) ** 2) / (2 * len(y)) + np.nansum(lambdas * jumps)


def recomputed_gap(graph, y, lambdas, fit, a=1.0, c=1.0):
    """Primal minus dual objective, from the fit's β and θ alone; θ must be feasible."""
    n, theta = len(y), fit.dual
    w = n * np.broadcast_to(lambdas, theta.shape)
    assert np.all(np.cumsum(np.sort(np.abs(theta))[::-1]) <= np.cumsum(w) * (1 + 1e-12))
    jumps = c * graph.differences(fit.beta)
    a = np.where(np.isnan(y), 0, a)
    seen, inflow = a > 0, graph.incidence.T @ (c * theta)
    force = a * np.nan_to_num(y - fit.beta) - inflow
    move = np.clip(force / a.clip(1e-200), y[seen].min() - fit.beta, y[seen].max() - fit.beta)
    return (np.sort(np.abs(jumps))[::-1] @ w - theta @ jumps + move @ (force - a * move / 2)) / n


def conic_solution(graph, y, lambdas, a=1.0, c=1.0):
    n = len(y)
    beta, w = cp.Variable(n), n * np.broadcast_to(lambdas, graph.n_edges)
    sizes = cp.abs(cp.multiply(c, graph.incidence @ beta))
    penalty = w[0] * cp.sum(sizes) if w[0] == w[-1] else cp.dotsort(sizes, w)
    misfit = cp.multiply(np.sqrt(np.where(np.isnan(y), 0, a)), np.nan_to_num(y) - beta)
    problem = cp.Problem(cp.Minimize(cp.sum_squares(misfit) / 2 + penalty))
    problem.solve(cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-12, tol_feas=1e-12)
    return beta.value
