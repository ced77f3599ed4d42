"""The reviewer's report: one page that holds its own images, and needs no network and no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jinja2
import pandas as pd

from graph_slope._writing import PathLike
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.claims.answers import answers
from reproduction.claims.finding import AUTHORS, VERDICTS, Claim
from reproduction.claims.terms import TERMS
from reproduction.claims.verdicts import CLAIMS
from reproduction.report.exhibits import Exhibit
from reproduction.report.glossary import Glossary
from reproduction.report.recipe import SETTINGS_FILE

# The nodes and edges of the authors' maps, as their notebook prints them.
_AUTHORS_MAPS = {"paris": (10_205, 20_108)}


@dataclass(frozen=True)
class Judged:
    """A claim and its rows of the table of verdicts. Each row lists the `exhibits` it rests on."""

    claim: Claim
    rows: list[dict[str, Any]]

    @property
    def tally(self) -> dict[str, int]:
        found = [row["verdict"] for row in self.rows]
        return {verdict: found.count(verdict) for verdict in VERDICTS if verdict in found}

    def rests_on(self, exhibit: Exhibit) -> bool:
        return any(own is exhibit for row in self.rows for own in row["exhibits"])


def render_report(
    templates: PathLike, claims: pd.DataFrame, exhibits: Sequence[Exhibit], **provenance: Any
) -> str:
    """Fill page.html, in the folder `templates`, escaping all text."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(templates),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    judged = {claim.id: _judged(claim, claims, exhibits) for claim in CLAIMS}
    topics: dict[str, list[Exhibit]] = {}
    for exhibit in exhibits:
        if not exhibit.entry.in_paper:
            topics.setdefault(exhibit.entry.figure.topic.value, []).append(exhibit)
    return environment.get_template("page.html").render(
        answers=answers(claims),
        judged=judged,
        statements=[own for own in judged.values() if own.claim.source == AUTHORS],
        questions=[own for own in judged.values() if own.claim.source != AUTHORS],
        paper=[exhibit for exhibit in exhibits if exhibit.entry.in_paper],
        topics=topics,
        glossary=Glossary(TERMS),
        authors_maps=_AUTHORS_MAPS,
        settings_file=SETTINGS_FILE,
        **provenance,
    )


def _judged(claim: Claim, claims: pd.DataFrame, exhibits: Sequence[Exhibit]) -> Judged:
    shown = {exhibit.entry.name: exhibit for exhibit in exhibits}
    rows = claims[claims["id"] == claim.id].astype(object).fillna("").to_dict("records")
    for row in rows:
        row["exhibits"] = [shown[name] for name in row["figures"].split() if name in shown]
        parts = str(row["setting"]).split(", ")
        row["setting"] = ", ".join(ESTIMATORS[p].label if p in ESTIMATORS else p for p in parts)
    return Judged(claim, rows)
