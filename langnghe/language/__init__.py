"""How things are named, written and coloured, alike in pages, reports and sent alerts."""
