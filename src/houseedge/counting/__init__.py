"""Card counting: effects of removal, tags, and counts that are calculated or dealt."""
