"""Where the corpus's programs come from, and how each package's engine would assemble them."""
