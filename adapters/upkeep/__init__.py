"""What an operator needs: logs, health, metrics, backup files and the doctor."""
