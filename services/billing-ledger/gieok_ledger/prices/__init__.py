"""A price says how many gems one unit of an action costs."""
