"""Uploaded files: their copies on disk, their preview and their history."""
