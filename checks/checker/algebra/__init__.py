"""Functions on boxes: their normal forms, enclosures and expansions."""
