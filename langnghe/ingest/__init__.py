"""From a file or a feed to stored reviews."""
