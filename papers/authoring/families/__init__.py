"""The generated questions themselves: a package for each subject, a module for each chapter."""
