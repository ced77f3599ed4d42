from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.plots.audit import plot_audit
from graph_slope.plots.convergence import plot_convergence
from graph_slope.plots.growth import plot_rho
from graph_slope.plots.style import save
from graph_slope.plots.theorem import plot_bound, plot_event

PLOTS = {
    "theory_bound": plot_bound,
    "theory_event": plot_event,
    "theory_rho": plot_rho,
    "solver_convergence": plot_convergence,
    "audit": plot_audit,
}

with logged(snakemake.log[0]):
    save(PLOTS[snakemake.wildcards.study](read_table(snakemake.input.table)), snakemake.output)
