"""Reports of table talk, and what moderators decide about them."""
