"""The learners, and the run that drives and measures them."""
