"""What the views of every app share. No route leads here, and no app imports another's views."""
