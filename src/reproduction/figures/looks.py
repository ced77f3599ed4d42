"""How each estimator is drawn."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Look:
    label: str
    color: str
    linestyle: Any
    marker: str


# Okabe and Ito's colours, which colour-blind readers can tell apart; dashes serve in greyscale.
LOOKS = {
    "lasso": Look("Graph-Lasso", "#0072B2", "-", "o"),
    "slope": Look("Graph-Slope", "#D55E00", (0, (4, 1.2)), "s"),
    "slope_mc": Look("Graph-Slope (MC)", "#009E73", (0, (4, 1, 1, 1)), "^"),
    "laplacian": Look("Laplacian smoothing", "#CC79A7", (0, (1.2, 1.2)), "D"),
}
TUNING_TITLES = {"formula": "formula weights", "oracle": "oracle-tuned", "sure": "SURE-tuned"}
