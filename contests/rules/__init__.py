"""The game in plain Python. It imports only the standard library and takes faces as arguments."""
