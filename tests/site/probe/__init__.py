"""Routes that show what no page does: what Django is handed, a crash, and days going by."""
