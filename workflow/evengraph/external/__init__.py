"""Exchange files with methods that live in another environment or language."""
