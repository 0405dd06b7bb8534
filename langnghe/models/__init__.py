"""Which model scores, the models that a workspace knows, and teaching one."""
