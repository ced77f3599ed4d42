"""Whether the weights dominate the noise often enough for the theorem to apply."""

from collections.abc import Iterator

import pandas as pd

from reproduction.claims.finding import (
    AUTHORS,
    FAILS,
    HOLDS,
    OURS,
    Claim,
    Finding,
    above,
    jointly,
    listed,
    number,
    span,
)
from reproduction.simulation.intervals import share_interval


def _judged(table: pd.DataFrame, normalisation: str, *weights: str) -> pd.DataFrame:
    rows = table[(table["normalisation"] == normalisation) & table["weights"].isin(weights)]
    ends = zip(*share_interval(rows["held"], rows["draws"]), strict=True)
    decisions = [above(0.5, low, high) for low, high in ends]
    judged = pd.DataFrame(decisions, rows.index, ["interval", "verdict"])
    return rows.join(judged).assign(frequency=rows["held"] / rows["draws"])


def _guarantee(written: pd.DataFrame, readings: dict[str, pd.DataFrame]) -> Finding:
    """The verdict as the slides write it. `readings` are the ways to make their scales agree."""
    valid = {
        name: rows
        for name, rows in {"as the slides write it": written, **readings}.items()
        if jointly(rows["verdict"]) == HOLDS
    }
    stands = [
        f"{name[0].upper()}{name[1:]}, the event's frequency is {span(rows['frequency'])}."
        for name, rows in valid.items()
    ]
    fails = ""
    if len(refuted := written[written["verdict"] == FAILS]):
        part = "A normalisation by √n" if valid else "The guarantee of the event"
        fails = (
            f"{part}: as written, the event's frequency is {span(refuted['frequency'])}"
            f" ({listed(refuted['graph'])}), where it should be at least ½."
        )
    least = written.loc[written["frequency"].idxmin()]
    return Finding(
        listed(written["graph"]),
        f"frequency {span(written['frequency'])}",
        least["interval"],
        jointly(written["verdict"]),
        least["frequency"],
        fails,
        " ".join(stands),
    )


def _theorem_weights(table: pd.DataFrame) -> Iterator[Finding]:
    readings = {
        "divided by n, which is all that the theorem needs": _judged(table, "n", "theorem"),
        "with ρ in the Euclidean norm": _judged(table, "sqrt_n", "theorem_euclidean"),
    }
    yield _guarantee(_judged(table, "sqrt_n", "theorem"), readings)


def _sampled_weights(table: pd.DataFrame) -> Iterator[Finding]:
    yield _guarantee(_judged(table, "sqrt_n", "monte_carlo", "monte_carlo_95"), {})


def _figures_weights(table: pd.DataFrame) -> Iterator[Finding]:
    for row in _judged(table, "n", "slope", "slope_mc").itertuples():
        measured = f"frequency {number(row.frequency)}"
        setting = (
            "formula weights" if row.weights == "slope" else "the figures' Monte Carlo weights"
        )
        yield Finding(setting, measured, row.interval, row.verdict, row.frequency)


_RULE = "The event's probability, on fresh noise, must be above ½ on every graph."
_EVENT = "‖D⁺ε‖*_λ / √n ≤ ½ has probability at least ½"
_SHOWN = ("theory_event",), ("tables/event.csv",)

CLAIMS = [
    Claim(
        "event-theorem",
        AUTHORS,
        "The theorem's weights satisfy its hypothesis",
        f"{_RULE} The slides divide the event by √n, and define ρ in the norm ‖·‖/√n.",
        "event",
        _theorem_weights,
        *_SHOWN,
        f"If λⱼ = 8σρ √log(2p/j) / n, the event {_EVENT}",
    ),
    Claim(
        "event-monte-carlo",
        AUTHORS,
        "Monte Carlo weights satisfy the theorem's hypothesis",
        f"{_RULE} The weights come from the slides' own g, at both of their levels.",
        "event",
        _sampled_weights,
        *_SHOWN,
        "If λⱼ is the quantile of 2|g|₍ⱼ₎ at 1 − 1/(3p), or at 0.95, with g = D⁺ε/√n, the event"
        f" {_EVENT}",
    ),
    Claim(
        "event-figures",
        OURS,
        "The theorem covers the smaller weights used in the figures",
        "The event's probability, on fresh noise, must be above ½. It is divided by n, as the"
        " objective requires. The slides do not claim this.",
        "event",
        _figures_weights,
        *_SHOWN,
        "‖D⁺ε‖*_λ / n ≤ ½ has probability at least ½",
    ),
]
