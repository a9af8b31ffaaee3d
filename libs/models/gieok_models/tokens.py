"""This module estimates a text's length in tokens, without a tokenizer."""


def estimate_tokens(text: str) -> int:
    """Count 2 tokens for 7 ASCII characters and 1 for any other. Multilingual tokenizers count fewer."""
    wide = count_wide(text)
    return (2 * (len(text) - wide) + 6) // 7 + wide


def count_wide(text: str) -> int:
    """Count the characters that are not ASCII."""
    return 0 if text.isascii() else len(text) - len(text.encode("ascii", "ignore"))


def fewest_tokens(text: str) -> int:
    """Return a count that no tokenizer goes below, since none joins two words in one token."""
    return min(len(text.split()), 2 * len(text) // 9)
