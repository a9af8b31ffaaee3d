"""Measures how much of each prompt a model server could take from its cache."""

from itertools import pairwise, takewhile


def repeated_shares(prompts):
    """Yield the share of each prompt that repeats the start of the one before it."""
    for before, prompt in pairwise(prompts):
        same = takewhile(lambda pair: pair[0] == pair[1], zip(before, prompt, strict=False))
        yield len(list(same)) / len(prompt)
