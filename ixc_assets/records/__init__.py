"""From listed rows to rows fit to store. Pure: no network and no database."""
