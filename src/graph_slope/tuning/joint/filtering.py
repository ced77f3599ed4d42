"""The last step for an image: the fit steers filters that keep textures and ramps.

Images come in pairs, in units of σ: a version of the signal, and its derivative as the data move
along a random probe. The second gives SURE the degrees of freedom of the first.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from graph_slope.solvers import Fit
from graph_slope.tuning.chance import node_keys, uniform
from graph_slope.tuning.fitting import Selection, Trial
from graph_slope.tuning.quadratic import Quadratic
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats

WINDOWS = (8, 32)  # their sides, in pixels
SHIFTS = 4  # of the windows along each axis
BLURS = (0.7, 3.0)  # the Gaussians' standard deviations, in pixels


def filter_image(fit: Fit, selection: Selection) -> tuple[Fit, Selection]:
    """Mix the fit, the data and filters of both, if that clearly lowers SURE."""
    from scipy.ndimage import gaussian_filter  # slow to import

    graph, noise = fit.graph, selection.noise
    free = ~noise.kept & ~np.isnan(fit.beta)
    seen = free & (noise.a > 0)
    is_gaussian = selection.criterion == "sure" and np.bincount(noise.copies[seen]).max() == 1
    if not is_gaussian or selection.best.estimator not in ("lasso", "laplacian"):
        return fit, selection
    a = np.where(seen, noise.a, 0) / noise.a[seen].mean()
    centre, unit = np.median(fit.beta[free]), noise.sigma / np.sqrt(noise.a[seen].mean())
    signs = np.sign(uniform(node_keys(graph, noise.y, a), 1) - 0.5)
    probe = signs / np.sqrt(np.where(seen, a, np.inf))
    pilot = np.where(free, [(fit.beta - centre) / unit, _slope(fit, selection.best, probe, a)], 0)
    data = np.where(seen, [(noise.y - centre) / unit, probe], pilot)

    pilot, data = (pair.reshape(2, *graph.shape) for pair in (pilot, data))
    versions = [pilot, data, *(_wiener(data, pilot, side) for side in WINDOWS)]
    versions += [gaussian_filter(x, (0, blur, blur)) for x, blur in product((pilot, data), BLURS)]
    values, slopes = np.stack(versions, axis=1).reshape(2, len(versions), -1)
    errors = (values - data[0].ravel()) * np.sqrt(a)
    dfs = slopes @ (a * probe)
    weights = _best_mixture(errors, dfs, slopes * np.sqrt(a))

    df = weights @ dfs + len(weights)  # The weights were fitted too.
    sure, before = np.sum((weights @ errors) ** 2) + 2 * df, np.sum(errors[0] ** 2) + 2 * dfs[0]
    if sure > before - 2 * len(weights):
        return fit, selection
    # A slight error in σ moves SURE a long way, while a Wiener filter's risk is about its df.
    risk = max(sure - seen.sum(), df) / seen.sum() * unit**2
    best = selection.best._replace(estimator="filtered", risk=risk, df=df)
    beta = np.where(free, centre + unit * (weights @ values), fit.beta)
    return replace(fit, beta=beta), replace(selection, best=best)


def _slope(fit: Fit, chosen: Trial, probe: Floats, a: Floats) -> Floats:
    if chosen.estimator == "laplacian":
        return Quadratic().fit(Sample(fit.graph, probe, a, 1.0), chosen.scale, None).fit.beta
    # While its regions stay as they are, Graph-Lasso follows the data's mean on each.
    masses = np.bincount(fit.regions, a)
    return (np.bincount(fit.regions, a * probe) / np.where(masses, masses, 1))[fit.regions]


def _best_mixture(errors: Floats, dfs: Floats, slopes: Floats) -> Floats:
    """The weights, with a sum of 1, of least SURE. Each version has a row in each argument.

    SURE is the noisier the more two versions' slopes differ, so the weights move from the best
    single version only as far as that allows.
    """
    best = np.argmin(np.einsum("ij,ij->i", errors, errors) + 2 * dfs)
    steps, turns = errors - errors[best], slopes - slopes[best]
    gradient = steps @ errors[best] + dfs - dfs[best]
    weights = -np.linalg.lstsq(steps @ steps.T + turns @ turns.T, gradient)[0]
    weights[best] += 1 - weights.sum()
    return weights


def _wiener(data: Floats, pilot: Floats, side: int) -> Floats:
    """In sliding windows, shrink each cosine of the data by p²/(p² + 1), where p is the pilot's."""
    from scipy.fft import dct  # slow to import

    basis = dct(np.eye(side, dtype=np.float32), norm="ortho", axis=0)
    # Working on the residual r keeps single precision from harming an image with huge jumps.
    images = np.concatenate([data - pilot, pilot.clip(-1e15, 1e15)]).astype(np.float32)
    images = np.pad(images, [(0, 0), (side, 2 * side), (side, 2 * side)], "symmetric")
    total = np.zeros_like(images[:2])
    height, width = (length - length % side + 2 * side for length in data.shape[1:])
    for top, left in product(range(0, side, side // SHIFTS), repeat=2):
        tiles = np.s_[:, top : top + height, left : left + width]
        across = images[tiles].reshape(-1, side) @ basis.T
        r, dr, p, dp = basis @ across.reshape(4, -1, side, width)
        lost = 1 / (1 + p * p)
        cut = lost * (r + p)
        change = np.stack([r - cut, dr - lost * (dr + dp * (1 - 2 * p * cut))])
        change[:, :, 0, ::side] = 0  # The pilot knows a window's mean better than its data do.
        total[tiles] += ((basis.T @ change).reshape(-1, side) @ basis).reshape(2, height, width)
    return pilot + total[:, side : side + data.shape[1], side : side + data.shape[2]] / SHIFTS**2
