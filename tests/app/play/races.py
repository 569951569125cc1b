"""A short game of Quixo that the person wins."""

# X wins with e4-a4, on row 4 and with no danger from O.
RACE = ["e4-a4", "a1-e1"] * 4


def win(program, opponent="pine", second=False, helped=False):
    """At 5x5, with the opponent's moves made for it."""
    program.choose(starts="them" if second else "me")
    program.challenge("quixo", opponent)
    program.session.eligibility.helped = helped
    program.move(*(["a2-e2"] if second else []), *RACE, "e4-a4")
