"""One writer for each output. Writing changes nothing that was read or resolved."""
