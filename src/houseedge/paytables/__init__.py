"""The search for pay tables that meet an inventor's criteria."""
