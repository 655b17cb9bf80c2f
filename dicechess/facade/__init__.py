"""The one place where text becomes values. `dicechess` exports what is here."""
