# The figures: a rule for each, made from its declaration.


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
        resources:
            mem_mb=800,
            runtime=2,
        params:
            function=figure.draw.reference,
            arguments=partial(call_arguments, figure.draw),
            caption=figure.caption,
        run:
            run_script("plot", input, output, params, wildcards, log)
