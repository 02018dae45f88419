"""Counts that are simulated, by shuffling whole shoes and dealing them out."""
