"""An Exhibit as files to take away."""
