"""The content that comes with the game: books, prose, pictures, lessons and moments."""
