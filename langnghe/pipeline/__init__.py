"""An import's steps, which `steps.py` names in order."""
