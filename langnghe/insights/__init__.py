"""Figures worked out from the stored comments."""
