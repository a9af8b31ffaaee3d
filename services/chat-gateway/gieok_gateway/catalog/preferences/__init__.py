"""What a user chooses: personas, settings and a summary model."""
