"""What the Python of several presets shares."""
