"""The reproduction of the paper: the library's first user, and no part of its wheel."""
