"""From what a customer typed to the words that a model reads, keeping their offsets."""
