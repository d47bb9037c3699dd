"""The odds explorer and the guided first games. Public, and all their state is in the address."""
