"""`python -m graph_slope`."""

from graph_slope.cli import main

raise SystemExit(main())
