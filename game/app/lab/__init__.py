"""Training, experiments, tournaments and the user's agents."""
