"""Django and Channels as their tutorials have them: six queries and one small template a tap."""
