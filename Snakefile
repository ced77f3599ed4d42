# Reproduces "A sharp oracle inequality for Graph-Slope" (Bellec, Salmon and Vaiter, 2017).
#
#   snakemake --cores 8                            everything
#   snakemake paper --cores 8                      the paper's own figures
#   snakemake figures/caveman_fdr.pdf --cores 8    one figure, and only what it needs
from snakemake.utils import min_version

min_version("9")


configfile: Path(workflow.basedir, "config", "config.yaml")


include: "workflow/rules/setup.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/weights.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/figures.smk"


rule all:
    default_target: True
    input:
        [figures_of(graph, GRAPHS[graph]["figures"]) for graph in config["run"]],
        [figure(name) for name in config["illustrations"]],
        all_tables,
        map_records(config["run"]),
        download_attempts(config["run"]),


rule paper:
    input:
        [figures_of(graph, kinds) for graph, kinds in PAPER.items()],
        map_records(PAPER),
        download_attempts(PAPER),


onsuccess:
    report_missing_maps()
