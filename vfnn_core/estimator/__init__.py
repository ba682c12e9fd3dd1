"""The scikit-learn estimators, and their file, which can be read without loading scikit-learn."""
