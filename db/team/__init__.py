"""What people add to the reviews."""
