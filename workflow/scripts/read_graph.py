from pathlib import Path

from graph_slope.experiments.job import logged
from graph_slope.experiments.layout import lay_out
from graph_slope.readers.graphs import read_graph

with logged(snakemake.log[0]):
    file = Path(snakemake.input.file)
    graph = read_graph(**snakemake.params.options | {"path": file})
    lay_out(graph, f"the graph in {file.name}").save(snakemake.output[0])
