# The full run. Every key is described in docs/configuration.md.
output: "" # a subfolder of results/ and figures/
expected: resources/expected # what `verify` compares with
seed: 2017
run: [caveman, path, grid, paris, minnesota]
illustrations:
  [thresholding, theory_bound, theory_large, theory_rate, theory_event, theory_rho,
   solver_convergence, audit, debiasing, real_data, regression]
rho: { grid: 16384, hypercube: 1024, complete: 256, star: 4096, path: 4096, ring: 2048 } # the largest n
rate: { edges: [256, 1024, 4096, 16384], replicates: 4 }
large_bound: { shape: [512, 512], delta: 0.1, replicates: 20 }

paris_source: osmnx # or a GraphML file, or none

osm:
  overpass_url: https://overpass-api.de/api
  nominatim_url: https://nominatim.openstreetmap.org
  deadline: 300 # seconds
  cache: resources/maps

graphs:
  caveman:
    family: caveman
    options: { cliques: 4, size: 10, rewiring: 0.1, seed: 4 }
    figures: [graph, weights, mse, fdr, tdr, controls, noise, boundaries]
    monte_carlo_draws: 100000
    sparsity: { sigma: 0.2, replicates: 1000, batch: 250 }
    spread: { sources: 2, steps: 1 }
    noise:
      sigmas: &sigmas [0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6]
      replicates: 100
    bound: { signals: 8, replicates: 100 }
    event: { draws: 20000 }
    audit: { replicates: 5 }
    convergence: { sigma: 0.1 }

  path:
    family: path
    options: { nodes: 100 }
    figures: [weights, mse, fdr, tdr, controls, example, noise, boundaries]
    monte_carlo_draws: 100000
    sparsity: { sigma: 0.6, replicates: 100 }
    example:
      free_edges: 3
      amplitude: 8
      sigma: 0.6
      tuning: formula
      estimators: [lasso, slope, slope_mc]
    spread: { sources: 3, steps: 10 }
    noise: { sigmas: *sigmas, replicates: 100 }
    bound: { signals: 8, replicates: 100 }
    event: { draws: 20000 }
    audit: { replicates: 10, stride: 10 }
    convergence: { sigma: 0.1 }

  grid:
    family: grid
    options: { shape: [16, 16] }
    figures: [weights, mse, fdr, tdr, controls, example, noise, boundaries]
    monte_carlo_draws: 100000
    sparsity: { sigma: 0.2, replicates: 20, batch: 10 }
    spread: { sources: 3, steps: 5 }
    example:
      sigma: 0.4
      tuning: oracle
      estimators: [lasso, slope, slope_mc, laplacian]
    noise: { sigmas: *sigmas, replicates: 20 }
    regression: { sigma: 0.1, fractions: [0.125, 0.25, 0.375, 0.5, 0.75], replicates: 20, batch: 10 }
    bound: { signals: 8, replicates: 100 }
    event: { draws: 20000 }
    convergence: { sigma: 0.1 }

  paris:
    family: streets
    options: { place: "Paris, France", date: "2017-06-01", min_nodes: 5000 }
    figures: [infection, tuning, noise, boundaries, boundary_map]
    monte_carlo_draws: 2000
    spread: { sources: 30, steps: 8, step: sweep }
    infection: { sigma: 0.8 }
    boundary_map: { sigma: 0.3 }
    tuning: { sigma: 0.8, first: 0.05, last: 3.2, points: 19, replicates: 5 }
    noise: { sigmas: *sigmas, replicates: 5 }

  minnesota:
    family: minnesota
    figures: [infection, tuning, noise, boundaries, boundary_map]
    monte_carlo_draws: 2000
    spread: { sources: 30, steps: 8 }
    infection: { sigma: 0.8 }
    boundary_map: { sigma: 0.3 }
    tuning: { sigma: 0.8, first: 0.1, last: 6.4, points: 19, replicates: 5 }
    noise: { sigmas: *sigmas, replicates: 5 }
    debiasing: { sigma: 0.2, first: 0.1, last: 3.2, points: 11, replicates: 20 }
    convergence: { sigma: 0.1 }
