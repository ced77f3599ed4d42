"""The look that all figures share, and saving them."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO

import matplotlib as mpl
from matplotlib.figure import Figure

from graph_slope._writing import PathLike, atomic

COLUMN, PAGE = 3.4, 7.0  # widths, in inches
GREY = "#666666"


_RC = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],  # Both ship with Matplotlib.
    "mathtext.fontset": "stix",
    "font.size": 9,
    "axes.titlesize": 9,
    "figure.titlesize": 9,
    "figure.labelsize": 7,
    "legend.fontsize": 8,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "legend.columnspacing": 1.4,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # Embedded TrueType: journals refuse Type 3.
}


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the project's style, whatever the user's matplotlibrc says. Also a decorator."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_RC)  # type: ignore[arg-type]
        yield


class _NotebookFigure(Figure):
    """A notebook shows it even though pyplot, with its global state, is never loaded."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi="figure")
        return picture.getvalue()


def new_figure(width: float, height: float, title: str = "", credit: str = "") -> Figure:
    """`title` and `credit` may come from the user, so a $ in them stays a $."""
    figure = _NotebookFigure(figsize=(width, height), dpi=150, layout="constrained")
    if title:
        unbroken = (title[0].upper() + title[1:]).replace(
            " = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"
        )
        lines = textwrap.fill(unbroken, int(width * 18))
        figure.suptitle(lines, parse_math=False)
    if credit:
        figure.supxlabel(credit, x=0.995, ha="right", color=GREY, parse_math=False)
    return figure


@styled()
def save(figure: Figure, paths: Iterable[PathLike]) -> None:
    """Write the format of each path's suffix. The same figure always gives the same bytes."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    # One layout serves every format. With any engine left, each would be drawn twice.
    figure.set_layout_engine(None)
    for path in paths:
        with atomic(path) as scratch:
            undated = {"CreationDate": None} if scratch.suffix == ".pdf" else None
            figure.savefig(scratch, metadata=undated)
