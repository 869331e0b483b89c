"""The processes of a running installation: the web server and the workers."""
