"""What every package needs: errors, child processes, and telling and decoding files. Plain Python."""
