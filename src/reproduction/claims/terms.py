"""The terms that the verdicts and the captions use, in the order in which a reader needs them."""

TERMS = {
    "n, p, σ": "The graph has n nodes and p edges. The data y are the true signal β* plus Gaussian"
    " noise ε of standard deviation σ, and β̂ is an estimate of β*.",
    "jump": "An edge across which a signal changes. The truth has s jumps, and Dᵀβ lists the"
    " changes of β across all edges.",
    "Graph-Slope": "The β that minimises ‖y − β‖²/(2n) + Σⱼ λⱼ |Dᵀβ|₍ⱼ₎, in which the j-th largest"
    " jump has the weight λⱼ, and the weights decrease.",
    "Graph-Lasso": "The same with one weight for all jumps, also known as total variation.",
    "Laplacian smoothing": "A baseline that penalises the squares of the jumps.",
    "MSE": "The mean squared error, ‖β̂ − β*‖²/n. That of the raw data is σ².",
    "FDR": "The false discovery rate: the share of the fit's jumps that the truth lacks. It is 0"
    " for a constant fit.",
    "TDR": "The true discovery rate: the share of the truth's jumps that the fit has too.",
    "every edge": "The control that calls every edge a jump, as the raw data do. Its TDR is 1, and"
    " its FDR is 1 − s/p, which is also that of edges picked by chance.",
    "ρ": "The inverse scaling factor: the largest Euclidean norm of a row of D⁺, the pseudo-inverse"
    " of D. It says how much noise can gather on one edge.",
    "formula weights": "The weights of the paper's figures: σρ √(2 log p)/n for Graph-Lasso, and"
    " σρ √(2 log(p/j))/n for Graph-Slope.",
    "Monte Carlo weights": "Weights that follow a high quantile of the sorted entries of D⁺ε, found"
    " by simulation. Graph-Slope (MC) scales them to start at Graph-Lasso's weight.",
    "matched Graph-Lasso": "The control that gives Graph-Lasso the mean of Graph-Slope's formula"
    " weights. The tables call it lasso_matched.",
    "α": "A free scale that takes the place of ρ in the formula weights.",
    "oracle-tuned": "With the α of least true MSE. No user can choose it, but it shows what an"
    " estimator is capable of.",
    "SURE-tuned": "With the α that Stein's unbiased risk estimate picks from the data alone.",
    "the theorem's weights": "The larger weights for which the inequality is proven:"
    " 8σρ √log(2p/j)/n.",
    "the event": "The theorem's hypothesis that the weights dominate the noise: ‖D⁺ε‖*_λ, the dual"
    " norm of the penalty, is small with probability at least ½.",
    "δ": "The inequalities may fail with probability 2δ.",
    "Λ(λ, s)": "The Euclidean norm of the s largest weights.",
    "κ": "The compatibility factor: the least ‖v‖/(√n ‖Dᵀv‖) over the signals v whose jumps are"
    " mostly in s edges. It cannot be computed, only bracketed.",
    "Fiedler value": "The least positive eigenvalue of the graph's Laplacian DDᵀ.",
    "n₀": "The number of random edges across which a synthetic signal is free to jump.",
}
