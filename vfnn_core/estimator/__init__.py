"""The scikit-learn estimators, and their file. The file can be read without loading scikit-learn."""
