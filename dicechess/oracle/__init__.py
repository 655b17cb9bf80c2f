"""Tools that judge engines and recorded games by the rules."""
