"""Read CLDF datasets (Forkel et al. 2018). Start at `wordlist`."""
