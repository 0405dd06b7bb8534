"""Long work: queued in the database, run by the worker or the CLI, resumed after a kill."""
