"""Plumbing for any file: reading TOML, turning it into classes and back, and writing it safely."""
