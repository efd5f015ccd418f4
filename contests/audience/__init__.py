"""Who is asking, and what they may see. A secret leaves the server only through here."""
