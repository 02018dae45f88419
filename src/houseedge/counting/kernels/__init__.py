"""The compiled loops. Each is serial and lets go of the GIL; callers run them on threads.

Numba's own thread pools are not used: they abort after a fork or under concurrent calls.
"""
