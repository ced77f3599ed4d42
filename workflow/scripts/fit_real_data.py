import pandas as pd

from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.report.tables import publish
from reproduction.studies.real_data import DATA_SETS, fit_measured

with logged(snakemake.log[0]):
    output, fits = snakemake.output, {}
    for i, name in enumerate(snakemake.params.names):
        data = DATA_SETS[name]()
        nodes, fits[name] = fit_measured(data)
        data.network.save(output.networks[i])
        write_table(nodes, output.nodes[i])
    table = pd.concat(fits, names=["data"]).reset_index("data")
    publish(table, "The fits to measured data.", output.csv, output.tex)
