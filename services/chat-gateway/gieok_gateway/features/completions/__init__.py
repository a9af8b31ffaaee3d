"""OpenAI's chat protocol. It has no ids, so a request finds its conversation by its words."""
