"""Graph-Lasso, solved exactly."""
