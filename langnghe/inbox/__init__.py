"""What people do to comments, alerts and campaigns."""
