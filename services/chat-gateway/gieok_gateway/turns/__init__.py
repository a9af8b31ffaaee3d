"""Layer 5 takes a turn, from the request to the stored reply. Start reading at `turn.py`."""
