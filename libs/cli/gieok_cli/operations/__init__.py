"""An operator uses these commands on a running deployment."""
