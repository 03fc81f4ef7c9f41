"""`check` and `diff`, which look at IXC and the warehouse and change nothing."""
