"""Games that players play out: one, a match, or a comparison of rule sets."""
