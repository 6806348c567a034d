"""The search for points of a domain, and for those at which a claim fails."""
