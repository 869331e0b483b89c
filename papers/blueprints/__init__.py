"""Paper patterns: their file shapes, their checks against a policy, and the presets."""
