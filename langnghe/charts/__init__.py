"""Each chart, defined once for the pages and the report."""
