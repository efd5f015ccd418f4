"""Every write, a file per subject. Each runs inside `change.changing`."""
