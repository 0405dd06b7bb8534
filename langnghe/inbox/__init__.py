"""What people do to comments."""
