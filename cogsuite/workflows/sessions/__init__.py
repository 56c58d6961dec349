"""The session, and what it holds in memory and keeps in the store."""
