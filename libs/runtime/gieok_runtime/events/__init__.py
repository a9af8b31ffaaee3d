"""Carries events between services, through the outbox, the broker, the inbox and the dead letters."""
