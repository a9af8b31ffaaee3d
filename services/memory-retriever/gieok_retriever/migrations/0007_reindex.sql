-- No embedder has this name, so every story is indexed again in the background.
UPDATE stories SET embedder = '';
