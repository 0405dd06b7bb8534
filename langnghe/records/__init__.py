"""Results that a command prints as JSON and a route answers with: one shape, one function."""
