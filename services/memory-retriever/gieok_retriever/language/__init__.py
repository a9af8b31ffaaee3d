"""This package analyzes text without a model, for its search terms, dates and speakers."""
