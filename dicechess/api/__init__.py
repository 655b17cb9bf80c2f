"""What `dicechess` exports beside the rules: making boards, explaining, and analysing."""
