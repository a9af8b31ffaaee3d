"""A generation is a reply under way. It locks its conversation, and any replica can follow or stop it."""
