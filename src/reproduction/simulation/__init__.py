"""Drawing signals, fitting the estimators to them, and scoring the fits."""
