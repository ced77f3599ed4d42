"""The duality gap. The dual maximises ⟨r, y⟩ − ½‖r‖² over Xᵀr = D(c ⊙ θ) and ‖θ‖*_λ ≤ 1."""

from functools import cached_property

import numpy as np

from graph_slope.graph import Graph
from graph_slope.laplacian import LaplacianSystem
from graph_slope.norm import dual_norms
from graph_slope.regression.design import Design
from graph_slope.regression.proposal import Proposal
from graph_slope.typing import Floats


class Certifier:
    """Turns a proposal into a dual point: θ is corrected to meet the equation, then θ and r are
    shrunk until θ is in the ball."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.components = graph, graph.components()
        self._c = graph.weights_or_ones

    @cached_property
    def _system(self) -> LaplacianSystem:
        return LaplacianSystem(self.graph)

    def flow(self, pull: Floats) -> Floats:
        """The shortest θ with D(c ⊙ θ) = pull, which must sum to zero on each component."""
        return self._c * self.graph.differences(self._system.solve(pull[:, None])[:, 0])

    def slack(self, lambdas: Floats, proposal: Proposal) -> float:
        """The most that correcting θ need add to its dual norm.

        A flow along a spanning forest would do, and none of its edges carries more than the sum of
        the surpluses.
        """
        surplus = np.abs(self._imbalance(proposal)).sum() / 2
        return float(surplus / (self._c.min() * lambdas.mean()))

    def gap(
        self, design: Design, lambdas: Floats, proposal: Proposal, slack: float | None = None
    ) -> tuple[float, float]:
        """The objective at the proposal's β, and its gap. A `slack` saves a Laplacian solve."""
        theta, beta = proposal.theta, proposal.fit.beta
        jumps, imbalance = self._c * self.graph.differences(beta), self._imbalance(proposal)
        if slack is None:
            theta = theta + self.flow(imbalance)
            norm, work = float(dual_norms(theta, lambdas)), theta @ jumps
        else:
            norm = float(dual_norms(theta, lambdas)) + slack
            work = theta @ jumps + imbalance @ beta
        shrink, residual = 1 / max(1.0, norm), design.y - design.forward(beta)
        penalty, mismatch = np.sort(np.abs(jumps))[::-1] @ lambdas, residual - shrink * proposal.r
        gap = mismatch @ mismatch / 2 + max(penalty - shrink * work, 0)
        return float(design.floor + residual @ residual / 2 + penalty), float(gap)

    def _imbalance(self, proposal: Proposal) -> Floats:
        flow, (tail, head), n = self._c * proposal.theta, self.graph.edges.T, self.graph.n_nodes
        return proposal.pull - np.bincount(tail, flow, n) + np.bincount(head, flow, n)
