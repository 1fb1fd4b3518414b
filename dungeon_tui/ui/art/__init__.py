"""Pictures in half-block pixels: sprites, rooms and banners."""
