"""Players and learners for any two-player line game that meets `ai.rules.Rules`."""
