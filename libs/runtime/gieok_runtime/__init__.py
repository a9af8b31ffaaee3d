"""Every service runs on this package: its database, migrations, events, HTTP server and telemetry."""
