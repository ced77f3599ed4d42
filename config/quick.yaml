# The same figures from few replicates: snakemake --cores 8 --configfile config/quick.yaml
output: quick

graphs:
  caveman:
    monte_carlo_draws: 5000
    sparsity: { replicates: 20 }
    noise: { replicates: 5 }
  path:
    monte_carlo_draws: 5000
    sparsity: { replicates: 10 }
    noise: { replicates: 5 }
  grid:
    monte_carlo_draws: 5000
    sparsity: { replicates: 2 }
    noise: { replicates: 3 }
  paris:
    monte_carlo_draws: 500
    tuning: { points: 7, replicates: 1 }
    noise: { replicates: 1 }
  minnesota:
    monte_carlo_draws: 500
    tuning: { points: 7, replicates: 1 }
    noise: { replicates: 1 }
