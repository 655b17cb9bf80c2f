"""General tools that know nothing of chess."""
