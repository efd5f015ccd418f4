"""Routes that show what the server plumbing hands to Django, whatever the app does."""
