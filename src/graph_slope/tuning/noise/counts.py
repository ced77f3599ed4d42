"""Whether values are counts, and how much more than Poisson counts they vary."""

from dataclasses import replace
from itertools import product

import numpy as np
from scipy.special import betaln, ndtr, xlogy

from graph_slope.tuning.noise.model import Noise
from graph_slope.tuning.noise.neighbours import CAUTION, Neighbours
from graph_slope.typing import Floats

MOST_PAIRS = 2000
# Neighbours whose means vary by more than this, as a squared share of the mean, differ in size, as
# counties do. That is signal, unless the negative binomial law fits even the largest counts.
MOST_OVERDISPERSION = 0.75


def fit_counts(data: Neighbours, unit: float) -> Noise | None:
    """The law of these whole numbers as counts, or None if they do not vary as counts do."""
    if unit == 1 and np.isin(data.a, (0, 1)).all() and np.nanmax(data.y) == 1:
        return count_model(
            data, "binomial", "Binomial with one trial: every value is 0 or 1.", unit
        )
    if (kappa := _likeliest_overdispersion(data, unit)) is None:
        return None
    # In doubt the data are kept: where few nodes measure κ, and where large counts are at stake.
    doubt = 1 + 40 / data.seen.sum() + np.nanmean(data.a * data.y) / unit / 200
    moment = _moment_overdispersion(data, unit)
    is_noise = doubt * max(kappa, moment) < max(MOST_OVERDISPERSION, 1.4 * kappa)
    if is_noise and (noisy := min(kappa, moment)) > 0:
        reason = f"Overdispersed counts: at a mean of m, neighbours vary by m + {noisy:.2g} m²."
        return count_model(data, "poisson", reason, unit, noisy)
    reason = "Poisson counts: the values are whole counts, and neighbours differ "
    reason += "so widely that the rest is taken for signal." if kappa else "as such counts do."
    return count_model(data, "poisson", reason, unit)


def count_model(
    data: Neighbours, family: str, reason: str, unit: float, kappa: float = 0.0
) -> Noise:
    model = replace(Noise.of(data, family, reason), step=unit, overdispersion=kappa)
    a, y = data.a[data.seen], data.y[data.seen]
    # Half a count keeps σ above 0 where there are none.
    mean = (a @ y + unit / 2) / (a.sum() + (family == "binomial"))
    return replace(model, sigma=float(np.sqrt(model.rate_variance(mean, a.mean()) * a.mean())))


def count_unit(y: Floats, a: Floats) -> float:
    """The amount of which each a·y is a whole multiple: 1, or else the least; or 0 if none is."""
    amounts = a * y
    if not amounts.any() or amounts.min() < 0:
        return 0.0
    tolerance = 1e-3 if np.ptp(a) else 1e-12  # Rates are saved with few digits.
    for unit in (1.0, float(amounts[amounts > 0].min())):
        if unit <= amounts.max() < 2**40 * unit:
            counts = amounts / unit
            if np.allclose(counts, counts.round(), rtol=1e-15, atol=tolerance):
                # Rates per thousand make every amount a multiple of 1,000.
                return unit * float(
                    np.gcd.reduce(counts.round().astype(np.int64)) if np.ptp(a) else 1
                )
    return 0.0


def _likeliest_overdispersion(data: Neighbours, unit: float) -> float | None:
    """κ of the negative binomial law that fits best, or None if rounded Gaussian noise fits better.

    Each law says how two neighbours at the same rate share their total, whatever that rate is.
    Some pairs straddle a jump, and may share it in any way.
    """
    i = data.some(data.degrees > 0, MOST_PAIRS)
    around = data.table[:, i]
    # Each node is paired with the neighbour whose key follows its own.
    turns = np.where(around < 0, np.inf, (data.keys[around] - data.keys[i]) % len(data.y))
    j = around[turns.argmin(axis=0), np.arange(len(i))]
    own, other = (np.round(data.y[k] * data.a[k] / unit) for k in (i, j))
    total, share = own + other, data.a[i] / (data.a[i] + data.a[j])
    if not total.any():
        return 0.0

    ways = -np.log1p(total) - betaln(own + 1, other + 1)

    def binomial(ratio: float) -> Floats:
        odds = ratio * share + 1 - share
        return np.exp(ways + xlogy(own, ratio * share / odds) + xlogy(other, (1 - share) / odds))

    jumps = [1 / (total + 1), *((binomial(r) + binomial(1 / r)) / 2 for r in (5, 10))]

    def likelihood(level: Floats, parts: tuple[float, ...] = (0.1, 0.3)) -> Floats:
        # Many jumps can mimic any law, so they count against it.
        mixed = [
            np.log((0.99 - part) * level + part * jump + 0.01 * jumps[0]).sum(axis=-1) - 20 * part
            for part, jump in [(0, jumps[0]), *product(parts, jumps)]
        ]
        return np.max(mixed, axis=0)

    poisson = likelihood(binomial(1), (0.1, 0.3, 0.5))  # Round a hub, half of the edges may jump.
    kappas = np.geomspace(0.1 / max(np.median(total), 1), 4, 30)
    left, right = 2 * share / kappas[:, None], 2 * (1 - share) / kappas[:, None]
    spread = likelihood(np.exp(ways + betaln(own + left, other + right) - betaln(left, right)))
    errors, root = np.abs(own - total * share), np.sqrt(data.a[i] * (1 - share))
    deviations = (
        root * np.quantile(errors[errors > 0] / root[errors > 0], 0.5) if errors.any() else root
    )
    deviations = deviations * np.geomspace(0.1, 3, 30)[:, None]
    gaussian = likelihood(ndtr((0.5 - errors) / deviations) - ndtr((-0.5 - errors) / deviations))
    # Where the counts are large, overdispersion looks Gaussian, and that is the plainer account.
    if spread.max() > max(poisson, gaussian.max()) + CAUTION:
        return float(kappas[spread.argmax()])
    return None if gaussian.max() > poisson + 2 * CAUTION else 0.0


def _moment_overdispersion(data: Neighbours, unit: float) -> float:
    """κ by the method of moments, which heeds a few very large counts more than likelihood does."""
    (i, j), counts = data.pairs, data.y * data.a / unit
    squares, ratios = counts * (counts - 1), data.a[j] / data.a[i]
    own = np.sum(squares[i] * ratios + squares[j] / ratios) / 2
    return float(own / max(float(counts[i] @ counts[j]), 1) - 1)
