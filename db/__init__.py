"""Tables, migrations and queries. The only place with SQL."""
