"""What each reason costs."""
