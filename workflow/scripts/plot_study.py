from graph_slope.plotting.style import save
from reproduction.figures.audit import plot_audit
from reproduction.figures.convergence import plot_convergence
from reproduction.figures.growth import plot_rho
from reproduction.figures.theorem import plot_bound, plot_event
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

PLOTS = {
    "theory_bound": plot_bound,
    "theory_event": plot_event,
    "theory_rho": plot_rho,
    "solver_convergence": plot_convergence,
    "audit": plot_audit,
}

with logged(snakemake.log[0]):
    save(PLOTS[snakemake.wildcards.study](read_table(snakemake.input.table)), snakemake.output)
