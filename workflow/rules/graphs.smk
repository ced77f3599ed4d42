rule build_graph:
    """Generate a graph of one of the built-in families."""
    input:
        code=code("build_graph"),
    output:
        NETWORK,
    log:
        f"{LOGS}/build_graph/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(name for name in GRAPHS if name not in [*MAPS, *graphs_of("file")]),
    priority: 20
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        family=setting("family"),
        options=setting("options"),
        versions=VERSIONS,
    script:
        "../scripts/build_graph.py"


rule read_graph:
    """Read a user's graph file, and lay it out."""
    input:
        file=own_file("options"),
        code=code("read_graph"),
    output:
        NETWORK,
    log:
        f"{LOGS}/read_graph/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(graphs_of("file")),
    priority: 20
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        options=setting("options"),
        checksum=own_checksum("options"),
    script:
        "../scripts/read_graph.py"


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
    conda:
        ENVIRONMENT
    resources:
        mem_mb=3000,
        runtime=10,
    params:
        options=setting("options"),
        osm=config["osm"],
        destination=lambda wildcards: MAPS[wildcards.graph].cache,
        when=time.time(),  # New on every run, so that every run tries again.
    script:
        "../scripts/download_map.py"


rule record_map:
    """When the map changes or goes, remove all that was made from the one before."""
    input:
        lambda wildcards: await_map(wildcards.graph),
    output:
        MAP_RECORD,
    log:
        f"{LOGS}/record_map/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(MAPS),
    priority: 50
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        checksum=lambda wildcards: MAPS[wildcards.graph].checksum(),
        stale=made_from_map,
    script:
        "../scripts/record_map.py"


rule read_map:
    """Turn a street map into a graph, or fail saying why there is no map."""
    input:
        map=map_input,
        record=MAP_RECORD,
        code=code("read_map"),
    output:
        NETWORK,
    log:
        f"{LOGS}/read_map/{{graph}}.log",
    wildcard_constraints:
        graph=one_of(MAPS),
    priority: 20
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        place=setting("options", "place"),
        map=lambda wildcards: vars(MAPS[wildcards.graph]),
    script:
        "../scripts/read_map.py"
