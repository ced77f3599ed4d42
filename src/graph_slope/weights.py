"""The paper's weight sequences."""

import numpy as np

from graph_slope.laplacian import flows
from graph_slope.scaling import inverse_scaling_factor


def _unit(graph, sigma, rho):
    return sigma * (inverse_scaling_factor(graph) if rho is None else rho) / graph.n_nodes


def theorem_weights(graph, sigma, rho=None):
    p = graph.n_edges
    return 8 * _unit(graph, sigma, rho) * np.sqrt(np.log(2 * p / np.arange(1, p + 1)))


def lasso_weight(graph, sigma, rho=None):
    return _unit(graph, sigma, rho) * np.sqrt(2 * np.log(graph.n_edges))


def slope_weights(graph, sigma, rho=None):
    p = graph.n_edges
    return _unit(graph, sigma, rho) * np.sqrt(2 * np.log(p / np.arange(1, p + 1)))


def _quantiles(graph, level, draws, seed):
    draws = draws or (100_000 if graph.n_edges < 1000 else 2000)
    noise = np.random.default_rng(seed).standard_normal((graph.n_nodes, draws))
    g = np.sort(np.abs(graph.differences(flows(graph)(noise))), axis=0)[::-1]
    return np.quantile(g, level, axis=1) / graph.n_nodes


def monte_carlo_weights(graph, sigma, rho=None, draws=None, seed=0):
    shape = _quantiles(graph, 0.99, draws, seed)
    return lasso_weight(graph, sigma, rho) * shape / shape[0]


def monte_carlo_theory_weights(graph, sigma, level=None, draws=None, seed=0):
    return 2 * sigma * _quantiles(graph, level or 0.95, draws, seed)
