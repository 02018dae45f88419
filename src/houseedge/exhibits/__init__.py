"""Results as tables, charts and sentences, where both a study and the report show them."""
