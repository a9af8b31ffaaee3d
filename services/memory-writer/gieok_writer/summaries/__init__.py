"""What is made of a window, by a model or from quotations, and how details become episodes and arcs."""
