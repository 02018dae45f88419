"""Throws of up to six dice with any faces. A wheel is one die."""
