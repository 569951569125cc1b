"""Translation, number formats, and the words for what the rules report."""
