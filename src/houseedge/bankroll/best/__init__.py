"""Best play: how much to bet for a goal (`sizing`), and when to quit with a rebate (`quitting`).

Each is a Markov decision process, which `policy` solves.
"""
