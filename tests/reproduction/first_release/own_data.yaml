# Your own graph and signal, from files: snakemake --cores 8 --configfile config/own_data.yaml
output: own_data
run: [town]
illustrations: []

graphs:
  town:
    family: file
    options: { path: resources/example/streets.csv }
    figures: [graph, signal, infection, noise]
    signal: { path: resources/example/readings.csv, value: level }
    spread: { sources: 2, steps: 3 }
    infection: { sigma: 0.3 }
    noise: { sigmas: [0.1, 0.2, 0.4, 0.8], replicates: 5 }
