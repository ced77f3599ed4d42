"""The noise model of one signal: which values are observations of it, and how they vary."""

from dataclasses import replace

import numpy as np

from graph_slope.graph import Graph
from graph_slope.tuning.noise.copies import distinct, find_copies, rounding_step
from graph_slope.tuning.noise.counts import count_unit
from graph_slope.tuning.noise.laws import fit_law
from graph_slope.tuning.noise.model import COUNTS, Family, Noise
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.noise.wild import beyond_tail, find_wild
from graph_slope.typing import Bools, Floats, Integers


def estimate_noise(
    graph: Graph,
    y: Floats,
    a: Floats | None = None,
    *,
    family: Family = "auto",
    sigma: float | None = None,
    exposure: Floats | None = None,
) -> Noise:
    """Model the noise of y, which has the precisions a or, if it is counts, an exposure.

    Wild values are set aside, repeated ones are counted once, and a law is fitted to the rest.
    """
    if exposure is not None:
        family = "poisson" if family == "auto" else family
        y, a = y / np.where(exposure > 0, exposure, np.nan), exposure
    a = np.where(np.isnan(y), 0.0, 1.0 if a is None else a)
    y = np.where(a > 0, y, np.nan)
    data = Neighbours(graph, y, a)

    wild, unit = _wild_and_unit(data, family, may_be_counts=family == "auto" and sigma is None)
    tame = data.without(wild)
    step = rounding_step(tame.y)
    copies, noiseless = _copies(tame, family, unit, step, noisy=bool(sigma))
    observations, places = distinct(tame, copies, noiseless)
    law = fit_law(observations, family, sigma, unit, step)

    if law.family == "robust":  # The wild values that such noise can reach are filled in.
        spikes = wild & data.of(np.where(wild, 0.0, 1)).any(axis=0)
        if family == "auto":
            hot = beyond_tail(data, wild, law.sigma * np.sqrt(law.strength[places]))
            spikes, wild = spikes & ~hot, wild | hot
        y, a, wild = np.where(spikes, np.nan, y), np.where(spikes, 0, a), wild & ~spikes
    kept, repeats = wild | noiseless, int(np.sum(places >= 0)) - len(observations.y)
    strength = np.where(kept, 1, law.strength[places])
    return replace(
        law,
        reason=" ".join([law.reason, *_remarks(wild, noiseless, repeats)]),
        y=np.where(kept | (a == 0), y, law.y[places]),
        a=a / strength,
        strength=strength,
        keys=law.keys[places],
        copies=copies,
        kept=kept,
        stated=family in COUNTS or sigma is not None,
    )


def _wild_and_unit(data: Neighbours, family: Family, *, may_be_counts: bool) -> tuple[Bools, float]:
    """The wild values, and what one count adds to a·y if the others are counts, or else 0."""
    y, a = data.y, np.where(data.seen, data.a, np.nan)
    wild, unit = find_wild(data, data.typical_difference / np.sqrt(a)), float(family in COUNTS)
    if may_be_counts:
        unit = count_unit(y[data.seen & ~wild], a[data.seen & ~wild])
    if unit:
        # One case on a tiny exposure is an extreme rate, but not a wild one. Nor is none, or all.
        deviations = np.sqrt((np.abs(data.nearest) * a + unit) * unit) / a
        wild &= (y < 0) | find_wild(data, deviations)
        wild &= (y != 0) & ((y != 1) | (family != "binomial"))
    return wild, unit


def _copies(
    data: Neighbours, family: Family, unit: float, step: float, *, noisy: bool
) -> tuple[Integers, Bools]:
    if family not in COUNTS:
        values = np.round(data.a * data.y / unit) if unit else data.y
        copies, noiseless = find_copies(data, values, 1 if unit else step, noisy=noisy)
        # Spikes on level ground are what "robust" is asked to remove.
        if family != "robust" or not noiseless.any():
            return copies, noiseless
    return np.arange(len(data.y)), np.zeros(len(data.y), bool)


def _remarks(wild: Bools, noiseless: Bools, repeats: int) -> list[str]:
    remarks = [
        (wild.sum(), "far from all others, and left unchanged"),
        (noiseless.sum(), "in blocks without noise, and left unchanged"),
        (repeats, "copied from a neighbour, and not counted again"),
    ]
    return [
        f"{count:,} values are {remark}." if count > 1 else f"One value is {remark}."
        for count, remark in remarks
        if count > 0
    ]
