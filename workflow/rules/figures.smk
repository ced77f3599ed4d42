# The figures: a rule for each, made from its declaration.


def figure_inputs(figure, wildcards):
    study, graph = STUDY_OF[figure.kind], wildcards.get("graph")
    if graph is None and "network" in figure.draw.takes:
        if not (graphs := available(graphs_in(study))):
            raise WorkflowError(f"No graph that is run has the section {study.name!r}.")
        graph = graphs[0]
    table = table_file(study) if graph else joint_table(study)
    files = {"network": NETWORK, "weights": CALIBRATION, "table": table, **kept_files(study)}
    return {name: files[name].format(graph=graph) for name in figure.draw.takes if name in files}


for figure in FIGURES.values():

    rule:
        name:
            f"plot_{figure.kind}"
        input:
            unpack(partial(figure_inputs, figure)),
            code=code("plot", figure.draw.reference),
        output:
            f"{IMAGES}/{figure.name}.pdf",
            report(
                f"{IMAGES}/{figure.name}.png",
                caption="../report/figure.rst",
                category=figure.topic.value,
                labels={"title": "{graph}: " * figure.per_graph + figure.title},
            ),
        log:
            f"{LOGS}/plot/{figure.name}.log",
        wildcard_constraints:
            graph=one_of(graphs_with(STUDY_OF[figure.kind])),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=800,
            runtime=2,
        params:
            function=figure.draw.reference,
            arguments=partial(call_arguments, figure.draw),
            caption=figure.caption,
        script:
            "../scripts/plot.py"
