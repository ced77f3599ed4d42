from reproduction.graphs.streets.cities import city
from reproduction.graphs.streets.maps import StreetMap
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    with StreetMap(**snakemake.params.map).reading() as file:
        network = city(file, snakemake.params.place)
    network.save(snakemake.output[0])
