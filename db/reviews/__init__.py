"""Reviews as they were imported."""
