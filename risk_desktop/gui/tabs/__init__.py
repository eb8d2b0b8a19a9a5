"""One module or package a tab. Tabs never import each other."""
