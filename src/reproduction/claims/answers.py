"""A reviewer's three questions, answered from the table of verdicts alone.

No sentence states a result that it does not read from that table, so no config can make it false.
"""

from dataclasses import dataclass

import pandas as pd

from reproduction.claims.finding import AUTHORS, FAILS, HOLDS, NOT_RUN, fixed_span, listed, span
from reproduction.claims.infections import HIGH_NOISE, LOW_NOISE
from reproduction.simulation.bands import BANDS

_MAIN = {"oracle-inequality": "the oracle inequality", "rate": "the rate"}
_UNTESTED = "This run did not test it."


@dataclass(frozen=True)
class Answer:
    """`short` answers the question, `sentences` give the detail, and `claims` are its ids."""

    question: str
    short: str
    sentences: list[str]
    claims: list[str]


def answers(claims: pd.DataFrame) -> list[Answer]:
    return [_reproduces(claims), _estimator(claims), _jumps(claims)]


class _Reader:
    """Selects the verdicts of a claim, and remembers which claims were quoted."""

    def __init__(self, claims: pd.DataFrame) -> None:
        self.table = claims[claims["verdict"] != NOT_RUN]
        self.quoted: list[str] = []

    def __call__(self, name: str, *setting: str) -> pd.DataFrame:
        rows = self.table[self.table["id"] == name]
        rows = rows.loc[[set(setting) <= set(own.split(", ")) for own in rows["setting"]]]
        if len(rows) and name not in self.quoted:
            self.quoted.append(name)
        return rows


def _reproduces(claims: pd.DataFrame) -> Answer:
    stated = claims[claims["source"] == AUTHORS].set_index("id")
    stated = stated[["claim", "verdict", "what_fails", "what_stands"]].astype(object).fillna("")
    verdicts, main = stated["verdict"], stated["verdict"][list(_MAIN)]
    failed, undecided = stated[verdicts == FAILS], (~verdicts.isin([HOLDS, FAILS])).sum()
    if (main == FAILS).any():
        short = "No."
    elif (main == HOLDS).all():
        short = "Yes, with corrections." if len(failed) else "Yes."
    else:
        short = "This run cannot say."
    short += f" {(verdicts == HOLDS).sum()} of the authors' {len(stated)} statements hold"
    held = [_MAIN[name] for name in main.index[main == HOLDS]]
    short += f", including {listed(held)}." if held else "."
    if len(failed):
        parts = (text[0].lower() + text[1:].partition(":")[0] for text in failed["what_fails"])
        short += f" What fails: {listed(parts)}."
    if undecided:
        short += f" Undecided or not run: {undecided}."
    shown = stated[(stated.index.isin(_MAIN) & (verdicts == HOLDS)) | (verdicts == FAILS)]
    sentences = [
        " ".join(filter(None, [f"{row.claim}: {row.verdict}.", row.what_fails, row.what_stands]))
        for row in shown.itertuples()
    ]
    return Answer("Does the paper reproduce?", short, sentences, list(shown.index))


def _estimator(claims: pd.DataFrame) -> Answer:
    read, advice, sentences = _Reader(claims), [], []
    for level in (LOW_NOISE, HIGH_NOISE):
        if len(rows := read("tuned-mse", level)):
            advice.append(_winner(rows, level))
            sentence = f"Oracle-tuned at {level}, Graph-Slope's MSE is {_times(rows)} Graph-Lasso's"
            if len(smoothing := read("tuned-smoothing", level)):
                sentence += f", and {_times(smoothing)} Laplacian smoothing's"
            sentences.append(f"{sentence} ({listed(rows['graph'])}).")
    short = [f"For the least error, once tuned: {'; '.join(advice)}."] if advice else []
    for band in BANDS:
        plain, matched = read("formula-mse", band), read("matched-mse", band)
        if len(plain) and len(matched):
            sentences.append(
                f"With formula weights and {band}, Graph-Slope's MSE is {_times(plain)}"
                f" Graph-Lasso's, and {_times(matched)} that of Graph-Lasso at the same mean"
                " weight."
            )
    if len(rows := read("raw-data")):
        worse = (rows["verdict"] == FAILS).sum()
        sentences.append(
            f"The paper's untuned weights do worse than the raw data in {worse} of {len(rows)}"
            f" cases, with an MSE of {span(rows['value'], 2)} times σ² over all cases."
        )
        if 2 * worse > len(rows):
            short.append("The paper's untuned weights mostly do worse than the raw data.")
    return Answer(
        "Which estimator, for what?", " ".join(short) or _UNTESTED, sentences, read.quoted
    )


def _jumps(claims: pd.DataFrame) -> Answer:
    read, short, sentences = _Reader(claims), _UNTESTED, []
    slope, lasso = read("map-real", "slope"), read("map-real", "lasso")
    if len(slope):
        verdicts = {*slope["verdict"], *lasso["verdict"]}
        lead = "Not far. " if verdicts == {FAILS} else "Mostly. " if verdicts == {HOLDS} else ""
        short = (
            f"{lead}Tuned on the maps, {_percent(slope)} of Graph-Slope's jumps are false, and"
            f" {_percent(lasso)} of Graph-Lasso's; by chance, {_percent(read('map-chance'))}."
        )
        sentences.append(
            f"Oracle-tuned ({listed(slope['graph'])}), Graph-Slope's TDR differs from Graph-Lasso's"
            f" by {_signed(read('map-tdr'))}, and its FDR by {_signed(read('map-fdr'))}."
        )
    for name, label in (("slope", "Graph-Slope"), ("lasso", "Graph-Lasso")):
        if len(rows := read("equal-fdr", f"at the FDR of the best {name} fit")):
            sentences.append(
                f"Held to the FDR of the best {label} fit, Graph-Slope's TDR differs from"
                f" Graph-Lasso's by {_signed(rows)}."
            )
    if len(rows := read("boundaries-fdr")):
        sentences.append(
            "find_boundaries, which is not in the paper, tests each edge instead. Its FDR is"
            f" within its target in {(rows['verdict'] == HOLDS).sum()} of {len(rows)} settings,"
            f" and is {span(rows['value'].round(3))} over all of them."
        )
    if sentences and short == _UNTESTED:
        short, *sentences = sentences
    return Answer("How far can a fit's jumps be trusted?", short, sentences, read.quoted)


def _winner(rows: pd.DataFrame, level: str) -> str:
    """Of Graph-Slope against Graph-Lasso: one that wins on most graphs and loses on none."""
    wins, losses = ((rows["verdict"] == verdict).sum() for verdict in (HOLDS, FAILS))
    if min(wins, losses) or 2 * max(wins, losses) <= len(rows):
        return f"no clear winner at {level}"
    name, ratios = ("Graph-Slope", rows["value"]) if wins else ("Graph-Lasso", 1 / rows["value"])
    return f"{name} at {level}, by up to {1 - ratios.min():.0%}"


def _times(rows: pd.DataFrame) -> str:
    return f"{fixed_span(rows['value'], '.2f')} times"


def _percent(rows: pd.DataFrame) -> str:
    return fixed_span(rows["value"], ".0%")


def _signed(rows: pd.DataFrame) -> str:
    return fixed_span(rows["value"], "+.2f")
