"""Small tools that know nothing of chat or storage."""
