"""Switch scanning without a screen: what is on the board, and how the light moves over it."""
