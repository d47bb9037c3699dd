"""Training, tuning, simulation and benchmarks. The wheel leaves them out."""
