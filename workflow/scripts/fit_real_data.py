import pandas as pd

from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.measured import DATA_SETS, fit_measured
from graph_slope.experiments.tables import publish

with logged(snakemake.log[0]):
    output, fits = snakemake.output, {}
    for i, name in enumerate(snakemake.params.names):
        data = DATA_SETS[name]()
        nodes, fits[name] = fit_measured(data)
        data.network.save(output.networks[i])
        write_table(nodes, output.nodes[i])
    table = pd.concat(fits, names=["data"]).reset_index("data")
    publish(table, "The fits to measured data.", output.csv, output.tex)
