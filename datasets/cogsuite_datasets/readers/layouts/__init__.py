"""Find the table in a sheet, and tell which cell is what. Start at `sheets` and `choice`."""
