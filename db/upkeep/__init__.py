"""Formats, backups and moving between databases."""
