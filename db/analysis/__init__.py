"""What models found in the texts, and the counts that pages read."""
