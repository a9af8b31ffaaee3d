"""Events between services: the outbox, the broker, the inbox and the dead letters."""
