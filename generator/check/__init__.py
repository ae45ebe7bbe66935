"""`gen check`: sweeps, proves, simulates and lints templates."""
