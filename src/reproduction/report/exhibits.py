"""A figure as the page shows it: its image, what it shows in this run, and a short table."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from PIL import Image

from reproduction.jobs.files import read_table
from reproduction.report.contents import Entry
from reproduction.report.summary import Summary

_SHRINK = 0.6  # from the figures' 300 dots per inch
_SCREEN = 0.72  # CSS pixels per dot after that, so that 9-point labels match the page's text


@dataclass(frozen=True)
class Exhibit:
    """`image` is WebP in Base64, and `width` and `height` are in CSS pixels."""

    entry: Entry
    image: str
    width: int
    height: int
    summary: Summary | None


def exhibit(entry: Entry, figures: str, results: str) -> Exhibit:
    """`figures` and `results` are the run's folders."""
    with Image.open(Path(figures, f"{entry.name}.png")) as original:
        width, height = (round(side * _SHRINK) for side in original.size)
        image = original.convert("RGB").resize((width, height), Image.Resampling.BICUBIC)
    image.save(encoded := io.BytesIO(), "webp", quality=85, method=2)
    summary = None
    if reference := entry.figure.summary_reference:
        table = read_table(Path(results, entry.table))
        summary = resolve_name(reference)(table, **entry.figure.draw.options)
    text = base64.b64encode(encoded.getvalue()).decode()
    return Exhibit(entry, text, round(width * _SCREEN), round(height * _SCREEN), summary)
