"""Regression whose coefficients live on a graph. Only the estimators need scikit-learn."""
