"""The Issues page: what to fix, what is loved, and the changes that people make to both."""
