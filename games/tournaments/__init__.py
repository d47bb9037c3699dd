"""Tournaments: who has entered, who meets whom, and what organisers rule."""
