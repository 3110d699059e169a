"""Reading .xlsx and .ods files as their author sees them."""
