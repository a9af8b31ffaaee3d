"""Layer 3 holds conversations, messages and timelines, and makes every change to them."""
