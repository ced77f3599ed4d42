# Reproduces "A sharp oracle inequality for Graph-Slope" (Bellec, Salmon and Vaiter, 2017).
#
#   snakemake --cores 8                            everything, ending with results/report.html
#   snakemake paper --cores 8                      the paper's own figures
#   snakemake figures/caveman_fdr.pdf --cores 8    one figure, and only what it needs
#   snakemake verify --cores 8                     compare the tables with the recorded ones
from snakemake.utils import min_version

min_version("9.5.1")  # Version 9.0 never tries a failed download again.


configfile: Path(workflow.basedir, "config", "config.yaml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/verify.smk"


rule all:
    default_target: True
    input:
        [figures_of(graph, GRAPHS[graph]["figures"]) for graph in config["run"]],
        lambda wildcards: [file for kind in illustrations() for file in images(kind)],
        all_tables,
        REPORT,
        download_attempts(config["run"]),


rule paper:
    input:
        [figures_of(graph, kinds) for graph, kinds in paper_figures().items()],
        download_attempts(paper_figures()),


onstart:
    # The limit on submissions is meant for clusters. It has the scheduler poll once more each second
    # for every job that has finished, which takes an eighth of a run. No option turns it off.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    report_on_maps()
