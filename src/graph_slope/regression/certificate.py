"""The duality gap. The dual maximises ⟨r, y⟩ − ½‖r‖² over Xᵀr = D(c ⊙ θ) and ‖θ‖*_λ ≤ 1."""

from graph_slope.graph import Graph
from graph_slope.laplacian import LaplacianSystem
from graph_slope.norm import sorted_l1_dual_norm, sorted_l1_norm
from graph_slope.regression.design import Design
from graph_slope.typing import Floats


class Certifier:
    def __init__(self, graph: Graph) -> None:
        self._system = LaplacianSystem(graph)
        self._gradient, self._divergence = self._system.gradient, self._system.gradient.T

    def flow(self, pull: Floats) -> Floats:
        """The shortest θ with D(c ⊙ θ) = pull, which must sum to zero on each component."""
        return self._gradient @ self._system.solve(pull[:, None])[:, 0]

    def gap(
        self, design: Design, lambdas: Floats, beta: Floats, r: Floats, pull: Floats, theta: Floats
    ) -> tuple[float, float]:
        """The objective at β and its gap, given any r, its pull Xᵀr, and a guess at θ.

        θ is corrected to meet the equation, then both are shrunk until θ is in the ball.
        """
        theta = theta + self.flow(pull - self._divergence @ theta)
        shrink = 1 / max(1.0, sorted_l1_dual_norm(theta, lambdas))
        jumps, residual = self._gradient @ beta, design.y - design.forward(beta)
        penalty, mismatch = sorted_l1_norm(jumps, lambdas), residual - shrink * r
        gap = mismatch @ mismatch / 2 + max(penalty - shrink * (theta @ jumps), 0)
        return float(design.floor + residual @ residual / 2 + penalty), float(gap)
