"""Looking ahead: batched, by alpha-beta, and by solving small boards outright."""
