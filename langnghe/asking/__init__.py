"""Asking the reviews: a retriever finds comments, and a reader quotes the answer from each."""
