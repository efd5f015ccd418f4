"""Keeping the database safe: backups, upgrades, and moves between SQLite and PostgreSQL."""
