"""This module estimates a text's length in tokens, without a tokenizer."""


def estimate_tokens(text: str) -> int:
    """Count 2 tokens for 7 ASCII characters and 1 for any other. Multilingual tokenizers count fewer."""
    plain = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    return (2 * plain + 6) // 7 + len(text) - plain
