from pkgutil import resolve_name

from graph_slope.plotting.style import save
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    shown = {
        name: Network.load(file) if file.endswith(".npz") else read_table(file)
        for name, file in snakemake.input.items()
        if name != "code"
    }
    draw = resolve_name(snakemake.params.function)
    save(draw(**shown, **snakemake.params.arguments), snakemake.output)
