"""Setting up a contest. The whole draft lives in the form, and comes back with each change."""
