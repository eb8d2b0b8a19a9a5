"""Dice really thrown from a random generator, in seeded batches."""
