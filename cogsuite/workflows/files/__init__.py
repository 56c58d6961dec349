"""Whole jobs that bring a file into the store, or write one from it."""
