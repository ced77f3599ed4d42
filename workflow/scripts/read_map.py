from graph_slope.experiments.cities import city
from graph_slope.experiments.job import logged
from graph_slope.experiments.maps import StreetMap

with logged(snakemake.log[0]):
    city(StreetMap(**snakemake.params.map).require(), snakemake.params.place).save(
        snakemake.output[0]
    )
