"""Who may reach the server, and its HTTP API."""
