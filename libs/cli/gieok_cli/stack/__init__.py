"""This package installs, starts and restarts the processes of `gieok up`."""
