"""How long work runs: compiled, on several threads, and with its progress shown."""
