"""The only code that knows the wire: sockets and HTTP."""
