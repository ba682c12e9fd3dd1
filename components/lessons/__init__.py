"""Lessons: the format of their files, their loading, and their pages."""
