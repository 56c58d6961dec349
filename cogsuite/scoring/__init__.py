"""Score pairs of words: matrices, models, pairwise alignment and rankings."""
