"""Pages and figures: correlations, evaluations and marked-up texts."""
