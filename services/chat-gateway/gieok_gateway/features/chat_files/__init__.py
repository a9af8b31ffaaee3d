"""This package imports SillyTavern's and RisuAI's chat files, and exports SillyTavern's."""
