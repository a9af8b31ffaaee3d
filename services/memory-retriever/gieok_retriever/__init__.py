"""memory-retriever keeps the search index over messages and memories, and answers recall.

Imports run downward: `app`, `routes`, `recall`, `ranking`, `index`, `embedders`, `encoder`, `embedding`,
`language`, `arrays`.
"""

import os
import sys

# Set this before NumPy loads. Our products are small, and idle OpenBLAS threads would spin on other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A recall releases the GIL hundreds of times. By default, getting it back could take 5 ms each time.
sys.setswitchinterval(0.0005)
