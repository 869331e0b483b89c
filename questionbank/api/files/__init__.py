"""Stored files, and pictures of their pages."""
