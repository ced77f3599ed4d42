# The same figures from few replicates: snakemake --cores 8 --configfile config/quick.yaml
output: quick
rho: { grid: 1024, hypercube: 256, complete: 64, star: 256, path: 256, ring: 256 }

graphs:
  caveman:
    monte_carlo_draws: 5000
    sparsity: { replicates: 20 }
    noise: { replicates: 5 }
    bound: { signals: 3, replicates: 60 }
    audit: { replicates: 2, stride: 5 }
    convergence: { iterations: 1000 }
  path:
    monte_carlo_draws: 5000
    sparsity: { replicates: 10 }
    noise: { replicates: 5 }
    bound: { signals: 3, replicates: 60 }
    audit: { replicates: 2, stride: 20 }
    convergence: { iterations: 1000 }
  grid:
    monte_carlo_draws: 5000
    sparsity: { replicates: 2 }
    noise: { replicates: 3 }
    regression: { replicates: 2 }
    bound: { signals: 3, replicates: 60 }
    convergence: { iterations: 1000 }
  paris:
    monte_carlo_draws: 500
    tuning: { points: 7, replicates: 1 }
    noise: { replicates: 1 }
  minnesota:
    monte_carlo_draws: 500
    tuning: { points: 7, replicates: 1 }
    noise: { replicates: 1 }
    debiasing: { replicates: 3 }
    convergence: { iterations: 1000 }
