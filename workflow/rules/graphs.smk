# The graphs, and the weights on each.


rule build_graph:
    """Generate a graph of one of the built-in families."""
    input:
        code=code("build_graph"),
    output:
        NETWORK,
    log:
        f"{LOGS}/build_graph/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(name for name in GRAPHS if name not in graphs_of("streets", "file")),
    priority: 20
    resources:
        mem_mb=500,
        runtime=2,
    params:
        family=setting("family"),
        options=setting("options"),
        versions=VERSIONS,
    run:
        run_script("build_graph", input, output, params, wildcards, log)


rule read_graph:
    """Read a user's graph file, and lay it out."""
    input:
        file=lambda wildcards: own_files(GRAPHS[wildcards.graph])["options"],
        code=code("read_graph"),
    output:
        NETWORK,
    log:
        f"{LOGS}/read_graph/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(graphs_of("file")),
    priority: 20
    resources:
        mem_mb=800,
        runtime=5,
    params:
        options=setting("options"),
        checksum=lambda wildcards: checksum(own_files(GRAPHS[wildcards.graph])["options"]),
    run:
        run_script("read_graph", input, output, params, wildcards, log)


checkpoint download_map:
    """Try to download a street map. A failure is written in the output, and is not an error."""
    output:
        MAP_ATTEMPT,
    log:
        f"{LOGS}/download_map/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(MAPS),
    priority: 50
    localrule: True
    resources:
        mem_mb=3000,
        runtime=10,
    params:
        options=setting("options"),
        osm=config["osm"],
        destination=lambda wildcards: MAPS[wildcards.graph].cache,
        when=time.time(),  # New on every run, so that every run tries again.
    run:
        run_script("download_map", input, output, params, wildcards, log)


rule keep_map:
    """Keep a copy of the map. If it replaces another, remove all that was made from that one."""
    input:
        awaited_download,
    output:
        MAP_RECORD,
    log:
        f"{LOGS}/keep_map/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(MAPS),
    priority: 50
    localrule: True
    resources:
        mem_mb=500,
        runtime=2,
    params:
        checksum=lambda wildcards: MAPS[wildcards.graph].checksum(),
        place=setting("options", "place"),
        built=lambda wildcards: NETWORK.format(**wildcards),
        # Snakemake ignores a change in a parameter whose function takes `input`. The same map
        # from another source, or a new study, should rerun nothing.
        map=lambda wildcards, input: vars(MAPS[wildcards.graph]),
        results=lambda wildcards, input: made_from_map(wildcards),
    run:
        run_script("keep_map", input, output, params, wildcards, log)


rule read_map:
    """Turn the map into a graph."""
    input:
        record=MAP_RECORD,
        code=code("read_map"),
    output:
        NETWORK,
    log:
        f"{LOGS}/read_map/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(MAPS),
    priority: 20
    resources:
        mem_mb=500,
        runtime=2,
    params:
        place=setting("options", "place"),
        file=lambda wildcards, input: str(MAPS[wildcards.graph].file),
    run:
        run_script("read_map", input, output, params, wildcards, log)


rule compute_weights:
    """Compute ρ and the three weight sequences."""
    input:
        network=NETWORK,
        code=code("compute_weights"),
    output:
        CALIBRATION,
    log:
        f"{LOGS}/compute_weights/{{graph}}.log",
    priority: 20
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        seed=config["seed"],
        draws=setting("monte_carlo_draws"),
        versions=VERSIONS,
    run:
        run_script("compute_weights", input, output, params, wildcards, log)
