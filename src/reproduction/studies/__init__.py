"""The studies, one in each folder.

A folder's `__init__.py` declares the study, in the form that `catalogue.study` describes. What it
measures and what it draws are in files of their own, so that an edit reruns only the one or the
other.
"""
