"""What a proof may take as true: textbook theorems and facts of the model, by area.

Each module here declares `Entry` and `Quantity` objects as global names, in typed text alone, so
that a certificate can be compared with the library without SymPy.
"""
