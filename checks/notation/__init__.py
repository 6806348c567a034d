"""Mathematics as people write it, in typed text, LaTeX or SymPy, to and from the checker's terms.

None of this is trusted: what was understood is echoed, and a certificate states it again.
"""
