# The reports' sections and figures, in order. A figure's caption is {its key}.rst, in plain prose.
# `table` is under the results folder; `hide` names columns of it to leave out.
The theorem:
  theory_bound: { title: The oracle inequality, table: tables/bound.csv }
  theory_event: { title: The theorem's event, table: tables/event.csv }
  theory_rho: { title: The inverse scaling factor, table: tables/rho.csv }

Sparse signals:
  graph: { title: the graph, table: tables/graphs.csv }
  weights: { title: the weights, table: "weights/{graph}.parquet" }
  mse: { title: MSE, table: "tables/{graph}/sparsity.csv", hide: [graph, fdr, tdr] }
  fdr: { title: FDR, table: "tables/{graph}/sparsity.csv", hide: [graph, mse, tdr] }
  tdr: { title: TDR, table: "tables/{graph}/sparsity.csv", hide: [graph, mse, fdr] }
  example: { title: an example, table: "tables/{graph}/example.csv" }

Infections:
  infection: { title: one infection, table: "tables/{graph}/infection.csv" }
  tuning: { title: the scale of the weights, table: "tables/{graph}/tuning.csv" }
  noise: { title: the noise level, table: "tables/{graph}/noise.csv" }

Beyond the paper:
  debiasing: { title: Refitting the jumps, table: tables/debiasing.csv }
  real_data: { title: Measured data, table: tables/real_data.csv }
  regression: { title: Regression from few measurements, table: tables/regression.csv }
  signal: { title: the measured signal, table: "tables/{graph}/signal.csv" }

The algorithm and the notebook:
  thresholding: { title: Two proximal operators }
  solver_convergence: { title: Convergence, table: tables/convergence.csv }
  audit: { title: The authors' released notebook, table: tables/audit.csv }
