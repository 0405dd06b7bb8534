"""The parts of the pages of figures: Overview, Why it moved and Compare."""
