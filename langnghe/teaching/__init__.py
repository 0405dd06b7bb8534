"""Teaching a model the brand: labels to learn from, training, and choosing between models."""
