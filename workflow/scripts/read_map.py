from graph_slope.experiments.cities import city
from graph_slope.experiments.job import logged
from graph_slope.experiments.maps import StreetMap

with logged(snakemake.log[0]):
    with StreetMap(**snakemake.params.map).reading() as file:
        network = city(file, snakemake.params.place)
    network.save(snakemake.output[0])
