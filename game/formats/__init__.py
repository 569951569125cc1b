"""What is in our files, and how it is read and written."""
