"""The errors at a finite size: exact laws, rare events and slopes."""
