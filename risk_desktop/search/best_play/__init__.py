"""Best play on a map.

A `position` is renumbered as a `region`. An *aim* says what a finished turn is worth (`aims`, `enemy`), and a
*policy* says what to do on any board (`policy`). There are two kinds of policy. A *table* has the best move in
every state that some attacks can lead to (`tables`). A *script* follows an order of conquests by rule of thumb, and
suits a position of any size (`outlines`). `search` looks for the best policy, and `plan` tells it to a player.
"""
