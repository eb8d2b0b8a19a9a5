"""The best play among given moves, found exactly by valuing every state that they can lead to.

A state has three parts. Its *stage* says which territories have fallen and which attacks may come next
(`stages`). Its *force* says how many attackers stand on each of my territories (`forces`). Its *damage* says
how many defenders have fallen on each territory under attack (`damages`). A *layer* holds all the states after
the same number of conquests. Layers are laid out from the first to the last (`layout`), and valued from the last
to the first (`values`). `flow` then follows the chosen moves forwards.
"""
