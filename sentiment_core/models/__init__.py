"""Finding, converting and running a model."""
