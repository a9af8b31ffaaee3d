"""This package speaks OpenAI's chat protocol. A request has no ids, so its words find its conversation."""
