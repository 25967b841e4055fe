"""Commands that read or write files on the host: imports and exports."""
