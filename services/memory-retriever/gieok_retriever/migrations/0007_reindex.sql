-- No embedder has this name, so every story is indexed again in the background. Its vectors serve meanwhile.
UPDATE stories SET embedder = '';
