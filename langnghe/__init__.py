"""The application: reading files, jobs, insights, the dashboard's parts and the CLI."""
