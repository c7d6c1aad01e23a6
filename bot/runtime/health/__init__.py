"""What the bot does when the database, the platform or another worker fails."""
