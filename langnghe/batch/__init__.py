"""Scoring files without storing them."""
