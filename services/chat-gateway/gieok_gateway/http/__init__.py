"""Layer 7 surrounds the routes: it admits each request, and serves the page and the API reference."""
