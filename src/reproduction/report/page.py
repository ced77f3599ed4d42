"""The reviewer's report: one page that holds its own images and needs no network."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from PIL import Image

from graph_slope._writing import PathLike
from reproduction.claims.finding import VERDICTS
from reproduction.claims.verdicts import CLAIMS
from reproduction.jobs.files import read_table
from reproduction.report.contents import Entry

_SHRINK = 0.6  # from the figures' 300 dots per inch
_SCREEN = 0.72  # CSS pixels per dot after that, so that 9-point labels match the page's text


def render_report(
    template: PathLike,
    claims: pd.DataFrame,
    entries: Sequence[Entry],
    folders: Mapping[str, str],
    **provenance: Any,
) -> str:
    """Fill the template, escaping all text. `folders` has figures, results and captions."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["cells"] = _cells
    sections: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        sections.setdefault(entry.figure.topic.value, []).append(_figure(entry, folders))
    return environment.from_string(Path(template).read_text(encoding="utf-8")).render(
        claims=[(c, claims[claims["claim"] == c.statement].fillna("")) for c in CLAIMS],
        verdicts=VERDICTS,
        sections=sections,
        folders=folders,
        **provenance,
    )


def _figure(entry: Entry, folders: Mapping[str, str]) -> dict[str, Any]:
    with Image.open(Path(folders["figures"], f"{entry.name}.png")) as original:
        width, height = (round(side * _SHRINK) for side in original.size)
        image = original.convert("RGB").resize((width, height), Image.Resampling.LANCZOS)
    image.save(encoded := io.BytesIO(), "webp", quality=85)
    table = read_table(Path(folders["results"], entry.table)) if entry.table else None
    return {
        "entry": entry,
        "image": base64.b64encode(encoded.getvalue()).decode(),
        "size": (round(width * _SCREEN), round(height * _SCREEN)),
        "caption": entry.figure.caption,
        "table": table,
    }


def _cells(table: pd.DataFrame) -> list[list[str]]:
    """The headings, then the rows, with each standard error beside its mean."""
    columns = [name for name in table.columns if not name.endswith("_se")]
    rows = table.to_dict("records")
    return [columns, *([_cell(r[c], r.get(f"{c}_se", math.nan)) for c in columns] for r in rows)]


def _cell(value: Any, error: float) -> str:
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return "–"
    return f"{value:.4g}" if math.isnan(error) else f"{value:.4g} ± {error:.2g}"
