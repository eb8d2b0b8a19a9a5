"""The best play among given attacks, found exactly by valuing every state that they can lead to.

A `network` says which attacks may be made. The stretch of a turn between two conquests is a `stage`. A state of a
stage is a pair: one of its *forces*, which is my armies, and one of its *defences*, which is the enemy's (`counts`).
Stages are laid out from the first to the last, and valued from the last to the first (`valuing`). The result is a
`table`, which can be followed as a policy.
"""
