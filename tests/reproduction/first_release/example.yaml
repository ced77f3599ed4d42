# Your own experiment, beside the paper's: snakemake --cores 8 --configfile config/example.yaml
output: example
run: [hypercube]
illustrations: []

graphs:
  hypercube:
    family: hypercube
    options: { dimension: 6 }
    figures: [graph, weights, mse, fdr, tdr, infection, tuning, noise]
    sparsity: { sigma: 0.5, replicates: 20 }
    spread: { sources: 1, steps: 2 }
    infection: { sigma: 0.3 }
    tuning: { sigma: 0.3, first: 0.01, last: 0.64, points: 19, replicates: 10 }
    noise: { sigmas: [0.1, 0.2, 0.4, 0.8], replicates: 10 }
