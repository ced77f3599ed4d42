"""From the objects that users hold to the arrays that the solvers take."""
