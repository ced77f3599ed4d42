"""A drawing of the graph itself."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="graph",
    figures=(
        Figure(
            name="{graph}_graph",
            draw=Call("graph.plot:plot_graph", takes=("network", "options.size")),
            title="the graph",
            topic=Topic.SPARSE,
            caption=(
                "The graph. On a caveman graph each clique sits on its own circle, and the edges"
                " between cliques are in colour. The authors' older networkx rewired other edges"
                " from the same seed, so this is probably not the very graph of the paper."
            ),
            in_paper=("caveman",),
        ),
    ),
)
