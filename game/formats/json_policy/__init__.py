"""The JSON policy format of other Quixo Q-learners: `{position: {move: value}}`."""
