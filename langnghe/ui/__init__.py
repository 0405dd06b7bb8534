"""Widgets, charts and wording that the pages share."""
