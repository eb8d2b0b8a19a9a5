"""Plans for positions of any size.

An `outline` is a placement and an order of conquests. A `script` plays one by rule of thumb. `annealing` looks for
good outlines by small `changes`, and compares them by a quick `estimate`. Where any one territory will do, the
scripts come from `raids` instead.
"""
