"""The figures. Each function takes results and returns a Matplotlib figure."""
