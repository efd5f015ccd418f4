"""Sockets, presence, and pushing after a commit to the database."""
