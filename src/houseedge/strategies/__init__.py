"""Betting strategies: the file, its dealer, its long run and its sessions."""
