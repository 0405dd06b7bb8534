"""Comments as they are read: cards, lists, the drawer, explanations and quoted answers."""
