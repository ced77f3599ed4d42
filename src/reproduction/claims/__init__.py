"""The claims under test, the rule that decides each, and their verdicts."""
