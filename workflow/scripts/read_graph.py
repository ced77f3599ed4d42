from pathlib import Path

from graph_slope.readers.graphs import read_graph
from reproduction.graphs.network import Network

file = Path(snakemake.input.file)
graph = read_graph(**snakemake.params.options | {"path": file})
Network.laid_out(graph, f"the graph in {file.name}").save(snakemake.output[0])
