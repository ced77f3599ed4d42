from pathlib import Path

from graph_slope.readers.graphs import read_graph
from reproduction.graphs.network import Network
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    file = Path(snakemake.input.file)
    graph = read_graph(**snakemake.params.options | {"path": file})
    Network.laid_out(graph, f"the graph in {file.name}").save(snakemake.output[0])
