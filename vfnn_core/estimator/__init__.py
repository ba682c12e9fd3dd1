"""The scikit-learn class, and its file. The file can be read without loading scikit-learn."""
